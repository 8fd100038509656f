<text>
  <p>
    <s ID="s0"><IMPORTANT>Harnwick's council met on Monday to decide the future of the Ossery bridge.</IMPORTANT></s>
    <s ID="s1">Engineers inspected the cables in March.</s>
    <s ID="s2"><IMPORTANT SCORE="3" GROUP="closure">The bridge will close in May.</IMPORTANT></s>
  </p>
  <p>
    <s ID="s3">A ferry has been hired for the summer.</s>
    <s ID="s4">Drivers complained, but <IMPORTANT GROUP="closure">the crossing will shut within weeks</IMPORTANT>.</s>
    <s ID="s5"><IMPORTANT LINK="s3">It carries forty cars.</IMPORTANT></s>
    <s ID="s6"><IMPORTANT SCORE="2" LINK="s1">They found rust.</IMPORTANT></s>
    <s ID="s7">The meeting ended at ten.</s>
  </p>
</text>
