<?xml version="1.0"?>
<peerAnnotation>
<pyramid>
<startDocumentRegEx><![CDATA[-+\nD[0-9]+\.M\.100\.[A-Z]\.[A-Z]\n-+\n]]></startDocumentRegEx>
 <text>
  <line>---------------</line>
  <line>D9902.M.100.B.A</line>
  <line>---------------</line>
  <line></line>
  <line>The Vantrell orrery, a mechanical model of the planets valued at $3 million, was stolen from the Eskermouth Museum in February 2032.</line>
  <line>The burglar entered by a skylight while the alarm was off.</line>
  <line>A clockmaker's information led police to recover it from a barn in May.</line>
  <line>The culprit was former guard Dorian Skellmere, who received four years in prison.</line>
  <line>The orrery returned to view in 2033.</line>
  <line></line>
  <line>---------------</line>
  <line>D9902.M.100.B.B</line>
  <line>---------------</line>
  <line></line>
  <line>Dorian Skellmere, once a guard there, took the Eskermouth Museum's orrery to settle his gambling debts.</line>
  <line>Officers got the $3 million antique back after a clockmaker reported a suspicious order for a key.</line>
  <line>Skellmere admitted the crime in court and was given a four-year term.</line>
  <line>The museum has added cameras and a stronger case, and now draws three times as many visitors.</line>
  <line></line>
  <line>---------------</line>
  <line>D9902.M.100.B.C</line>
  <line>---------------</line>
  <line></line>
  <line>In 2032 the Eskermouth Museum lost its orrery to a burglar.</line>
  <line>The clockwork solar system dates from 1784.</line>
  <line>The alarm had been disconnected, and the director stepped down as a result.</line>
  <line>Police located the orrery three months later, concealed in a barn, with Saturn broken off.</line>
  <line>A former guard was convicted and sent to prison for four years.</line>
  <line>The museum has since tightened its security.</line>
  <line></line>
  <line>---------------</line>
  <line>D9902.M.100.B.D</line>
  <line>---------------</line>
  <line></line>
  <line>After the Vantrell orrery was stolen from its museum, trustees put up a $50,000 reward.</line>
  <line>Clockmaker Petra Lindqvarn alerted detectives, who recovered the instrument, which is worth $3 million.</line>
  <line>The thief proved to be an ex-guard who owed money from gambling.</line>
  <line>Lindqvarn donated the reward toward the restoration, and the orrery is once more on show in Eskermouth.</line>
 </text>
 <scu uid="1" label="The Vantrell orrery was stolen from the Eskermouth Museum">
  <contributor label="The Vantrell orrery...was stolen from the Eskermouth Museum in February 2032">
   <part label="The Vantrell orrery" start="49" end="68"/>
   <part label="was stolen from the Eskermouth Museum in February 2032" start="126" end="180"/>
  </contributor>
  <contributor label="took the Eskermouth Museum's orrery">
   <part label="took the Eskermouth Museum's orrery" start="520" end="555"/>
  </contributor>
  <contributor label="the Eskermouth Museum lost its orrery to a burglar">
   <part label="the Eskermouth Museum lost its orrery to a burglar" start="907" end="957"/>
  </contributor>
  <contributor label="the Vantrell orrery was stolen from its museum">
   <part label="the Vantrell orrery was stolen from its museum" start="1335" end="1381"/>
  </contributor>
 </scu>
 <scu uid="2" label="Police recovered the orrery">
  <contributor label="police to recover it">
   <part label="police to recover it" start="272" end="292"/>
  </contributor>
  <contributor label="Officers got...back">
   <part label="Officers got" start="586" end="598"/>
   <part label="back" start="622" end="626"/>
  </contributor>
  <contributor label="Police located the orrery three months later">
   <part label="Police located the orrery three months later" start="1079" end="1123"/>
  </contributor>
  <contributor label="recovered the instrument">
   <part label="recovered the instrument" start="1468" end="1492"/>
  </contributor>
 </scu>
 <scu uid="3" label="A former museum guard was the thief">
  <contributor label="The culprit was former guard Dorian Skellmere">
   <part label="The culprit was former guard Dorian Skellmere" start="313" end="358"/>
  </contributor>
  <contributor label="Dorian Skellmere, once a guard there">
   <part label="Dorian Skellmere, once a guard there" start="482" end="518"/>
  </contributor>
  <contributor label="A former guard was convicted">
   <part label="A former guard was convicted" start="1170" end="1198"/>
  </contributor>
  <contributor label="The thief proved to be an ex-guard">
   <part label="The thief proved to be an ex-guard" start="1521" end="1555"/>
  </contributor>
 </scu>
 <scu uid="4" label="The orrery is worth $3 million">
  <contributor label="valued at $3 million">
   <part label="valued at $3 million" start="104" end="124"/>
  </contributor>
  <contributor label="$3 million">
   <part label="$3 million" start="603" end="613"/>
  </contributor>
  <contributor label="worth $3 million">
   <part label="worth $3 million" start="1503" end="1519"/>
  </contributor>
 </scu>
 <scu uid="5" label="A clockmaker tipped off the police">
  <contributor label="A clockmaker's information">
   <part label="A clockmaker's information" start="241" end="267"/>
  </contributor>
  <contributor label="a clockmaker reported a suspicious order for a key">
   <part label="a clockmaker reported a suspicious order for a key" start="633" end="683"/>
  </contributor>
  <contributor label="Clockmaker Petra Lindqvarn alerted detectives">
   <part label="Clockmaker Petra Lindqvarn alerted detectives" start="1417" end="1462"/>
  </contributor>
 </scu>
 <scu uid="6" label="The thief was sentenced to four years">
  <contributor label="received four years in prison">
   <part label="received four years in prison" start="364" end="393"/>
  </contributor>
  <contributor label="given a four-year term">
   <part label="given a four-year term" start="731" end="753"/>
  </contributor>
  <contributor label="sent to prison for four years">
   <part label="sent to prison for four years" start="1203" end="1232"/>
  </contributor>
 </scu>
 <scu uid="7" label="The orrery is a clockwork model of the solar system">
  <contributor label="a mechanical model of the planets">
   <part label="a mechanical model of the planets" start="70" end="103"/>
  </contributor>
  <contributor label="clockwork solar system">
   <part label="clockwork solar system" start="963" end="985"/>
  </contributor>
 </scu>
 <scu uid="8" label="The alarm was switched off">
  <contributor label="the alarm was off">
   <part label="the alarm was off" start="222" end="239"/>
  </contributor>
  <contributor label="The alarm had been disconnected">
   <part label="The alarm had been disconnected" start="1003" end="1034"/>
  </contributor>
 </scu>
 <scu uid="9" label="The orrery was hidden in a barn">
  <contributor label="from a barn">
   <part label="from a barn" start="293" end="304"/>
  </contributor>
  <contributor label="concealed in a barn">
   <part label="concealed in a barn" start="1125" end="1144"/>
  </contributor>
 </scu>
 <scu uid="10" label="The orrery is on display again">
  <contributor label="returned to view in 2033">
   <part label="returned to view in 2033" start="406" end="430"/>
  </contributor>
  <contributor label="the orrery is once more on show">
   <part label="the orrery is once more on show" start="1643" end="1674"/>
  </contributor>
 </scu>
 <scu uid="11" label="The museum improved its security">
  <contributor label="added cameras and a stronger case">
   <part label="added cameras and a stronger case" start="770" end="803"/>
  </contributor>
  <contributor label="tightened its security">
   <part label="tightened its security" start="1255" end="1277"/>
  </contributor>
 </scu>
 <scu uid="12" label="The thief had gambling debts">
  <contributor label="his gambling debts">
   <part label="his gambling debts" start="566" end="584"/>
  </contributor>
  <contributor label="owed money from gambling">
   <part label="owed money from gambling" start="1560" end="1584"/>
  </contributor>
 </scu>
 <scu uid="13" label="The orrery was made in 1784">
  <contributor label="dates from 1784">
   <part label="dates from 1784" start="986" end="1001"/>
  </contributor>
 </scu>
 <scu uid="14" label="The thief came in through a skylight">
  <contributor label="entered by a skylight">
   <part label="entered by a skylight" start="194" end="215"/>
  </contributor>
 </scu>
 <scu uid="15" label="A $50,000 reward was offered">
  <contributor label="put up a $50,000 reward">
   <part label="put up a $50,000 reward" start="1392" end="1415"/>
  </contributor>
 </scu>
 <scu uid="16" label="The model's Saturn was damaged">
  <contributor label="Saturn broken off">
   <part label="Saturn broken off" start="1151" end="1168"/>
  </contributor>
 </scu>
 <scu uid="17" label="The museum's director resigned">
  <contributor label="the director stepped down">
   <part label="the director stepped down" start="1040" end="1065"/>
  </contributor>
 </scu>
 <scu uid="18" label="The thief pleaded guilty">
  <contributor label="admitted the crime in court">
   <part label="admitted the crime in court" start="695" end="722"/>
  </contributor>
 </scu>
 <scu uid="19" label="Attendance has tripled">
  <contributor label="draws three times as many visitors">
   <part label="draws three times as many visitors" start="813" end="847"/>
  </contributor>
 </scu>
 <scu uid="20" label="The reward went to the repairs">
  <contributor label="donated the reward toward the restoration">
   <part label="donated the reward toward the restoration" start="1596" end="1637"/>
  </contributor>
 </scu>
</pyramid>
<annotation>
 <text>
  <line>The Vantrell orrery went back on display on Saturday, 14 months after its theft from the Eskermouth Museum.</line>
  <line>Visitors lined up in the rain from six in the morning.</line>
  <line>They were handed hot chocolate and paper stars.</line>
  <line>Police retrieved the mechanical solar system last May from the former guard who stole it.</line>
  <line>"It runs a little fast, but it always did," said the new director, Yusra Pembrake.</line>
  <line>She invited the youngest child in the line to turn the handle.</line>
  <line>The museum has installed cameras, new alarms and a shatterproof case.</line>
 </text>
 <peerscu uid="1" label="(4) The Vantrell orrery was stolen from the Eskermouth Museum">
  <contributor label="its theft from the Eskermouth Museum">
   <part label="its theft from the Eskermouth Museum" start="70" end="106"/>
  </contributor>
 </peerscu>
 <peerscu uid="2" label="(4) Police recovered the orrery">
  <contributor label="Police retrieved">
   <part label="Police retrieved" start="211" end="227"/>
  </contributor>
 </peerscu>
 <peerscu uid="3" label="(4) A former museum guard was the thief">
  <contributor label="the former guard who stole it">
   <part label="the former guard who stole it" start="270" end="299"/>
  </contributor>
 </peerscu>
 <peerscu uid="4" label="(3) The orrery is worth $3 million">
 </peerscu>
 <peerscu uid="5" label="(3) A clockmaker tipped off the police">
 </peerscu>
 <peerscu uid="6" label="(3) The thief was sentenced to four years">
 </peerscu>
 <peerscu uid="7" label="(2) The orrery is a clockwork model of the solar system">
  <contributor label="mechanical solar system">
   <part label="mechanical solar system" start="232" end="255"/>
  </contributor>
 </peerscu>
 <peerscu uid="8" label="(2) The alarm was switched off">
 </peerscu>
 <peerscu uid="9" label="(2) The orrery was hidden in a barn">
 </peerscu>
 <peerscu uid="10" label="(2) The orrery is on display again">
  <contributor label="went back on display">
   <part label="went back on display" start="20" end="40"/>
  </contributor>
 </peerscu>
 <peerscu uid="11" label="(2) The museum improved its security">
  <contributor label="The museum has installed cameras, new alarms and a shatterproof case">
   <part label="The museum has installed cameras, new alarms and a shatterproof case" start="447" end="515"/>
  </contributor>
 </peerscu>
 <peerscu uid="12" label="(2) The thief had gambling debts">
 </peerscu>
 <peerscu uid="13" label="(1) The orrery was made in 1784">
 </peerscu>
 <peerscu uid="14" label="(1) The thief came in through a skylight">
 </peerscu>
 <peerscu uid="15" label="(1) A $50,000 reward was offered">
 </peerscu>
 <peerscu uid="16" label="(1) The model's Saturn was damaged">
 </peerscu>
 <peerscu uid="17" label="(1) The museum's director resigned">
 </peerscu>
 <peerscu uid="18" label="(1) The thief pleaded guilty">
 </peerscu>
 <peerscu uid="19" label="(1) Attendance has tripled">
 </peerscu>
 <peerscu uid="20" label="(1) The reward went to the repairs">
 </peerscu>
 <peerscu uid="0" label="All non-matching SCUs go here">
  <contributor label="Visitors lined up in the rain from six in the morning">
   <part label="Visitors lined up in the rain from six in the morning" start="108" end="161"/>
  </contributor>
  <contributor label="They were handed hot chocolate and paper stars">
   <part label="They were handed hot chocolate and paper stars" start="163" end="209"/>
  </contributor>
  <contributor label="&quot;It runs a little fast, but it always did,&quot; said the new director, Yusra Pembrake">
   <part label="&quot;It runs a little fast, but it always did,&quot; said the new director, Yusra Pembrake" start="301" end="382"/>
  </contributor>
  <contributor label="She invited the youngest child in the line to turn the handle">
   <part label="She invited the youngest child in the line to turn the handle" start="384" end="445"/>
  </contributor>
 </peerscu>
</annotation>
</peerAnnotation>
