<?xml version="1.0"?>
<peerAnnotation>
<pyramid>
<startDocumentRegEx><![CDATA[-+\nD[0-9]+\.M\.100\.[A-Z]\.[A-Z]\n-+\n]]></startDocumentRegEx>
 <text>
  <line>---------------</line>
  <line>D9901.M.100.A.A</line>
  <line>---------------</line>
  <line></line>
  <line>Harnwick demolished the Quillby Dam in 2031 after inspectors judged it dangerous.</line>
  <line>Dating from 1924, the structure cut salmon off from their spawning grounds.</line>
  <line>Mending it would have been twice as expensive as the $14 million removal.</line>
  <line>People with homes on the lake objected, but their lawsuit was dismissed.</line>
  <line>Afterward, silt choked the town's water supply, and residents relied on bottled water for nine days.</line>
  <line>Salmon reappeared upstream within a year, and a 2033 survey found 312.</line>
  <line></line>
  <line>---------------</line>
  <line>D9901.M.100.A.B</line>
  <line>---------------</line>
  <line></line>
  <line>Following a 5-2 council vote, the Quillby Dam on the Ossery River was torn down.</line>
  <line>It was cracked and unsafe, had stopped generating electricity and prevented salmon from migrating to spawn.</line>
  <line>State money covered most of the $14 million price.</line>
  <line>Lakeside homeowners resisted the decision.</line>
  <line>With 40 miles of river open again, salmon have come back.</line>
  <line>The town is turning the drained lake into a park.</line>
  <line></line>
  <line>---------------</line>
  <line>D9901.M.100.A.C</line>
  <line>---------------</line>
  <line></line>
  <line>Salmon are spawning in the upper Ossery River again now that the Quillby Dam is gone.</line>
  <line>The dam, completed in 1924, had blocked their run and failed a safety inspection.</line>
  <line>Its removal restored 40 miles of habitat, and 312 fish were counted two years later.</line>
  <line>Harnwick paid a price: sediment got into the waterworks, eleven wells dried up and the marina went out of business.</line>
  <line></line>
  <line>---------------</line>
  <line>D9901.M.100.A.D</line>
  <line>---------------</line>
  <line></line>
  <line>The Quillby Dam was taken out to help salmon, which could not pass it to breed.</line>
  <line>The project cost $14 million, paid largely by the state.</line>
  <line>Owners of lakefront property sued to stop it and lost in court.</line>
  <line>Although mud from the lake disrupted Harnwick's drinking water, the salmon soon returned.</line>
  <line>A park is taking shape on the lake bed, planted with willows by volunteers, and visiting kayakers support local businesses.</line>
 </text>
 <scu uid="1" label="The Quillby Dam was removed">
  <contributor label="Harnwick demolished the Quillby Dam in 2031">
   <part label="Harnwick demolished the Quillby Dam in 2031" start="49" end="92"/>
  </contributor>
  <contributor label="the Quillby Dam...was torn down">
   <part label="the Quillby Dam" start="606" end="621"/>
   <part label="was torn down" start="642" end="655"/>
  </contributor>
  <contributor label="the Quillby Dam is gone">
   <part label="the Quillby Dam is gone" start="1078" end="1101"/>
  </contributor>
  <contributor label="The Quillby Dam was taken out">
   <part label="The Quillby Dam was taken out" start="1436" end="1465"/>
  </contributor>
 </scu>
 <scu uid="2" label="Salmon have returned to the upper river">
  <contributor label="Salmon reappeared upstream within a year">
   <part label="Salmon reappeared upstream within a year" start="455" end="495"/>
  </contributor>
  <contributor label="salmon have come back">
   <part label="salmon have come back" start="894" end="915"/>
  </contributor>
  <contributor label="Salmon are spawning in the upper Ossery River again">
   <part label="Salmon are spawning in the upper Ossery River again" start="1017" end="1068"/>
  </contributor>
  <contributor label="the salmon soon returned">
   <part label="the salmon soon returned" start="1701" end="1725"/>
  </contributor>
 </scu>
 <scu uid="3" label="The dam kept salmon from their spawning grounds">
  <contributor label="cut salmon off from their spawning grounds">
   <part label="cut salmon off from their spawning grounds" start="163" end="205"/>
  </contributor>
  <contributor label="prevented salmon from migrating to spawn">
   <part label="prevented salmon from migrating to spawn" start="723" end="763"/>
  </contributor>
  <contributor label="The dam...had blocked their run">
   <part label="The dam" start="1103" end="1110"/>
   <part label="had blocked their run" start="1131" end="1152"/>
  </contributor>
  <contributor label="salmon, which could not pass it to breed">
   <part label="salmon, which could not pass it to breed" start="1474" end="1514"/>
  </contributor>
 </scu>
 <scu uid="4" label="The dam was unsafe">
  <contributor label="inspectors judged it dangerous">
   <part label="inspectors judged it dangerous" start="99" end="129"/>
  </contributor>
  <contributor label="cracked and unsafe">
   <part label="cracked and unsafe" start="664" end="682"/>
  </contributor>
  <contributor label="failed a safety inspection">
   <part label="failed a safety inspection" start="1157" end="1183"/>
  </contributor>
 </scu>
 <scu uid="5" label="Removal cost $14 million">
  <contributor label="$14 million removal">
   <part label="$14 million removal" start="260" end="279"/>
  </contributor>
  <contributor label="$14 million price">
   <part label="$14 million price" start="797" end="814"/>
  </contributor>
  <contributor label="cost $14 million">
   <part label="cost $14 million" start="1528" end="1544"/>
  </contributor>
 </scu>
 <scu uid="6" label="Lakeside homeowners opposed the removal">
  <contributor label="People with homes on the lake objected">
   <part label="People with homes on the lake objected" start="281" end="319"/>
  </contributor>
  <contributor label="Lakeside homeowners resisted the decision">
   <part label="Lakeside homeowners resisted the decision" start="816" end="857"/>
  </contributor>
  <contributor label="Owners of lakefront property sued to stop it">
   <part label="Owners of lakefront property sued to stop it" start="1573" end="1617"/>
  </contributor>
 </scu>
 <scu uid="7" label="Released silt fouled the town's water">
  <contributor label="silt choked the town's water supply">
   <part label="silt choked the town's water supply" start="365" end="400"/>
  </contributor>
  <contributor label="sediment got into the waterworks">
   <part label="sediment got into the waterworks" start="1293" end="1325"/>
  </contributor>
  <contributor label="mud from the lake disrupted Harnwick's drinking water">
   <part label="mud from the lake disrupted Harnwick's drinking water" start="1646" end="1699"/>
  </contributor>
 </scu>
 <scu uid="8" label="The dam was built in 1924">
  <contributor label="Dating from 1924">
   <part label="Dating from 1924" start="131" end="147"/>
  </contributor>
  <contributor label="completed in 1924">
   <part label="completed in 1924" start="1112" end="1129"/>
  </contributor>
 </scu>
 <scu uid="9" label="Forty miles of river were reopened">
  <contributor label="40 miles of river open again">
   <part label="40 miles of river open again" start="864" end="892"/>
  </contributor>
  <contributor label="restored 40 miles of habitat">
   <part label="restored 40 miles of habitat" start="1197" end="1225"/>
  </contributor>
 </scu>
 <scu uid="10" label="The lake bed is becoming a park">
  <contributor label="turning the drained lake into a park">
   <part label="turning the drained lake into a park" start="929" end="965"/>
  </contributor>
  <contributor label="A park is taking shape on the lake bed">
   <part label="A park is taking shape on the lake bed" start="1727" end="1765"/>
  </contributor>
 </scu>
 <scu uid="11" label="The state paid most of the cost">
  <contributor label="State money covered most">
   <part label="State money covered most" start="765" end="789"/>
  </contributor>
  <contributor label="paid largely by the state">
   <part label="paid largely by the state" start="1546" end="1571"/>
  </contributor>
 </scu>
 <scu uid="12" label="Biologists counted 312 salmon in 2033">
  <contributor label="a 2033 survey found 312">
   <part label="a 2033 survey found 312" start="501" end="524"/>
  </contributor>
  <contributor label="312 fish were counted two years later">
   <part label="312 fish were counted two years later" start="1231" end="1268"/>
  </contributor>
 </scu>
 <scu uid="13" label="A judge dismissed the lawsuit against removal">
  <contributor label="their lawsuit was dismissed">
   <part label="their lawsuit was dismissed" start="325" end="352"/>
  </contributor>
  <contributor label="lost in court">
   <part label="lost in court" start="1622" end="1635"/>
  </contributor>
 </scu>
 <scu uid="14" label="Repair would have cost twice as much as removal">
  <contributor label="Mending it would have been twice as expensive">
   <part label="Mending it would have been twice as expensive" start="207" end="252"/>
  </contributor>
 </scu>
 <scu uid="15" label="The dam no longer generated power">
  <contributor label="had stopped generating electricity">
   <part label="had stopped generating electricity" start="684" end="718"/>
  </contributor>
 </scu>
 <scu uid="16" label="Some wells ran dry">
  <contributor label="eleven wells dried up">
   <part label="eleven wells dried up" start="1327" end="1348"/>
  </contributor>
 </scu>
 <scu uid="17" label="Residents drank bottled water for nine days">
  <contributor label="residents relied on bottled water for nine days">
   <part label="residents relied on bottled water for nine days" start="406" end="453"/>
  </contributor>
 </scu>
 <scu uid="18" label="Volunteers planted willows">
  <contributor label="planted with willows by volunteers">
   <part label="planted with willows by volunteers" start="1767" end="1801"/>
  </contributor>
 </scu>
 <scu uid="19" label="Kayakers bring business to the town">
  <contributor label="visiting kayakers support local businesses">
   <part label="visiting kayakers support local businesses" start="1807" end="1849"/>
  </contributor>
 </scu>
 <scu uid="20" label="The council voted 5-2 for removal">
  <contributor label="a 5-2 council vote">
   <part label="a 5-2 council vote" start="586" end="604"/>
  </contributor>
 </scu>
 <scu uid="21" label="The marina closed">
  <contributor label="the marina went out of business">
   <part label="the marina went out of business" start="1353" end="1384"/>
  </contributor>
 </scu>
</pyramid>
<annotation>
 <text>
  <line>The town council voted 5-2 on Tuesday to tear down the Quillby Dam.</line>
  <line>It has kept salmon from their spawning grounds since it was built in 1924.</line>
  <line>HARNWICK (GMN) -- Salmon are back in the upper Ossery River, a year after the Quillby Dam came down.</line>
  <line>The former lake bed is becoming a park, where volunteers have planted 9,000 willows.</line>
  <line>The state is paying most of the bill, and Dunmarrow Electric will cover the rest.</line>
  <line>They worked in pairs, wading the shallows at dawn with clipboards.</line>
 </text>
 <peerscu uid="1" label="(4) The Quillby Dam was removed">
  <contributor label="to tear down the Quillby Dam">
   <part label="to tear down the Quillby Dam" start="38" end="66"/>
  </contributor>
  <contributor label="the Quillby Dam came down">
   <part label="the Quillby Dam came down" start="217" end="242"/>
  </contributor>
 </peerscu>
 <peerscu uid="2" label="(4) Salmon have returned to the upper river">
  <contributor label="Salmon are back in the upper Ossery River">
   <part label="Salmon are back in the upper Ossery River" start="161" end="202"/>
  </contributor>
 </peerscu>
 <peerscu uid="3" label="(4) The dam kept salmon from their spawning grounds">
  <contributor label="It has kept salmon from their spawning grounds">
   <part label="It has kept salmon from their spawning grounds" start="68" end="114"/>
  </contributor>
 </peerscu>
 <peerscu uid="4" label="(3) The dam was unsafe">
 </peerscu>
 <peerscu uid="5" label="(3) Removal cost $14 million">
 </peerscu>
 <peerscu uid="6" label="(3) Lakeside homeowners opposed the removal">
 </peerscu>
 <peerscu uid="7" label="(3) Released silt fouled the town's water">
 </peerscu>
 <peerscu uid="8" label="(2) The dam was built in 1924">
  <contributor label="since it was built in 1924">
   <part label="since it was built in 1924" start="115" end="141"/>
  </contributor>
 </peerscu>
 <peerscu uid="9" label="(2) Forty miles of river were reopened">
 </peerscu>
 <peerscu uid="10" label="(2) The lake bed is becoming a park">
  <contributor label="The former lake bed is becoming a park">
   <part label="The former lake bed is becoming a park" start="244" end="282"/>
  </contributor>
 </peerscu>
 <peerscu uid="11" label="(2) The state paid most of the cost">
  <contributor label="The state is paying most of the bill">
   <part label="The state is paying most of the bill" start="329" end="365"/>
  </contributor>
 </peerscu>
 <peerscu uid="12" label="(2) Biologists counted 312 salmon in 2033">
 </peerscu>
 <peerscu uid="13" label="(2) A judge dismissed the lawsuit against removal">
 </peerscu>
 <peerscu uid="14" label="(1) Repair would have cost twice as much as removal">
 </peerscu>
 <peerscu uid="15" label="(1) The dam no longer generated power">
 </peerscu>
 <peerscu uid="16" label="(1) Some wells ran dry">
 </peerscu>
 <peerscu uid="17" label="(1) Residents drank bottled water for nine days">
 </peerscu>
 <peerscu uid="18" label="(1) Volunteers planted willows">
  <contributor label="volunteers have planted 9,000 willows">
   <part label="volunteers have planted 9,000 willows" start="290" end="327"/>
  </contributor>
 </peerscu>
 <peerscu uid="19" label="(1) Kayakers bring business to the town">
 </peerscu>
 <peerscu uid="20" label="(1) The council voted 5-2 for removal">
  <contributor label="The town council voted 5-2">
   <part label="The town council voted 5-2" start="0" end="26"/>
  </contributor>
 </peerscu>
 <peerscu uid="21" label="(1) The marina closed">
 </peerscu>
 <peerscu uid="0" label="All non-matching SCUs go here">
  <contributor label="They worked in pairs, wading the shallows at dawn with clipboards">
   <part label="They worked in pairs, wading the shallows at dawn with clipboards" start="411" end="476"/>
  </contributor>
 </peerscu>
</annotation>
</peerAnnotation>
