<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented, model-written article. Its places and figures are not real. -->
<article xml:lang="en">
<front><article-meta>
<title-group><article-title>Hedgerows and the pollination of pear orchards: an invented study</article-title></title-group>
<abstract><p>Pear growers rent honey bees, which fly little in a cold spring. We compared 24 orchards with and without hedgerows over three years. Orchards with hedgerows had twice as many wild bees and set 18% more fruit. The gain was largest in the cold spring, and faded beyond 80 metres from the hedge. A hedgerow repays its cost in about seven years.</p></abstract>
</article-meta></front>
<body>
<sec><title>Introduction</title>
<p>Pear trees flower early, when few insects are on the wing. Most growers therefore rent honey bees for the two weeks of blossom. These bees fly little in a cold spring, and they desert pears as soon as rape comes into flower. The price of a hive in the Ossery valley has doubled in ten years.</p>
<p>Wild bees work in colder weather, but they need places to nest and food for the rest of the year. Hedgerows offer both. Half of the valley's hedges were removed when the orchards were enlarged. Older growers still remember where they stood. In this paper we test whether hedgerows raise the yield of pears, and whether the gain pays for the land that they take.</p>
</sec>
<sec><title>Methods</title>
<p>We chose 24 orchards, of which twelve had a hedgerow along at least one side. Each was paired with another of the same variety and age. The pairs lay at least two kilometres apart. All owners gave their consent in writing.</p>
<p>Two observers walked a fixed route through each orchard on four mornings of every spring. They swapped routes at noon. A thermometer hung in the shade by the gate. Bees that could not be named in flight were caught, photographed and released.</p>
<p>On ten trees of each orchard we tagged a branch, counted its flowers in April and counted its fruit in June. The tags were cut from yellow tape. Lost ones were replaced within a week. Counts were written on paper and typed in twice.</p>
</sec>
<sec><title>Results</title>
<p>Orchards with hedgerows had twice as many wild bees as those without. Mining bees were the commonest, followed by mason bees and bumblebee queens. One route was flooded and had to be walked a day late. Honey bees were equally common in both kinds of orchard.</p>
<p>We found that trees in orchards with hedgerows set 18% more fruit. This gain was largest in the cold second spring, when it reached 31%. In the warm third spring it was only 6%. The size and sweetness of the pears did not differ.</p>
<p>The benefit faded with distance, and vanished beyond 80 metres from the hedge. The row next to the hedge was an exception, since it stood in shade for part of the day. Two tagged branches were broken by a tractor.</p>
</sec>
<sec><title>Discussion</title>
<p>Our results show that a hedgerow raises the fruit set of nearby pear trees by almost a fifth. It does so mainly in cold weather, when rented hives stay idle. Wild bees thus act as an insurance against a bad spring. Some growers had suspected as much.</p>
<p>At present prices, a new hedgerow repays its cost in about seven years. That figure includes the plants, the trimming and the lost row of trees. It leaves out the firewood and the sloes. Grants would shorten the wait, although the rules change often.</p>
<p>The study has limits. We did not plant the hedges ourselves, so growers who kept them may also be more careful in other ways. Hedges also shelter blossom from the wind, and we could not separate this from the work of the bees. Perhaps a trial with artificial windbreaks could do so.</p>
</sec>
<sec><title>Conclusion</title>
<p>We conclude that hedgerows pay for themselves in pear orchards, through the wild bees that they house. No tree should stand more than 80 metres from one.</p>
</sec>
<sec><title>Acknowledgements</title>
<p>We thank the growers for their patience and their tea. The parish lent us a ladder.</p>
</sec>
</body>
</article>
