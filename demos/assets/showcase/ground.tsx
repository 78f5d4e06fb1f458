<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="256" columns="16">
 <image source="ground.png" width="256" height="256" />
 <tile id="25">
  <objectgroup draworder="index">
   <object id="1" type="floor" x="0" y="8" width="16" height="8" />
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup draworder="index">
   <object id="1" type="floor" x="0" y="0" width="16" height="12" />
  </objectgroup>
 </tile>
 <tile id="124">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="124" duration="260" />
   <frame tileid="125" duration="260" />
   <frame tileid="126" duration="260" />
   <frame tileid="127" duration="260" />
  </animation>
 </tile>
 <tile id="128">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="128" duration="260" />
   <frame tileid="129" duration="260" />
   <frame tileid="130" duration="260" />
   <frame tileid="131" duration="260" />
  </animation>
 </tile>
 <tile id="132">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="132" duration="260" />
   <frame tileid="133" duration="260" />
   <frame tileid="134" duration="260" />
   <frame tileid="135" duration="260" />
  </animation>
 </tile>
 <tile id="136">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="136" duration="260" />
   <frame tileid="137" duration="260" />
   <frame tileid="138" duration="260" />
   <frame tileid="139" duration="260" />
  </animation>
 </tile>
 <tile id="140">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="8" width="8" height="8" />
   <object id="2" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="140" duration="260" />
   <frame tileid="141" duration="260" />
   <frame tileid="142" duration="260" />
   <frame tileid="143" duration="260" />
  </animation>
 </tile>
 <tile id="144">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="8" width="8" height="8" />
   <object id="2" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="144" duration="260" />
   <frame tileid="145" duration="260" />
   <frame tileid="146" duration="260" />
   <frame tileid="147" duration="260" />
  </animation>
 </tile>
 <tile id="148">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="148" duration="260" />
   <frame tileid="149" duration="260" />
   <frame tileid="150" duration="260" />
   <frame tileid="151" duration="260" />
  </animation>
 </tile>
 <tile id="152">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="152" duration="260" />
   <frame tileid="153" duration="260" />
   <frame tileid="154" duration="260" />
   <frame tileid="155" duration="260" />
  </animation>
 </tile>
 <tile id="156">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="156" duration="260" />
   <frame tileid="157" duration="260" />
   <frame tileid="158" duration="260" />
   <frame tileid="159" duration="260" />
  </animation>
 </tile>
 <tile id="160">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="160" duration="260" />
   <frame tileid="161" duration="260" />
   <frame tileid="162" duration="260" />
   <frame tileid="163" duration="260" />
  </animation>
 </tile>
 <tile id="164">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="164" duration="260" />
   <frame tileid="165" duration="260" />
   <frame tileid="166" duration="260" />
   <frame tileid="167" duration="260" />
  </animation>
 </tile>
 <tile id="168">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="168" duration="260" />
   <frame tileid="169" duration="260" />
   <frame tileid="170" duration="260" />
   <frame tileid="171" duration="260" />
  </animation>
 </tile>
 <tile id="172">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
   <object id="3" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="172" duration="260" />
   <frame tileid="173" duration="260" />
   <frame tileid="174" duration="260" />
   <frame tileid="175" duration="260" />
  </animation>
 </tile>
 <tile id="176">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
   <object id="3" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="176" duration="260" />
   <frame tileid="177" duration="260" />
   <frame tileid="178" duration="260" />
   <frame tileid="179" duration="260" />
  </animation>
 </tile>
 <tile id="180">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="180" duration="260" />
   <frame tileid="181" duration="260" />
   <frame tileid="182" duration="260" />
   <frame tileid="183" duration="260" />
  </animation>
 </tile>
 <tile id="184">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="184" duration="260" />
   <frame tileid="185" duration="260" />
   <frame tileid="186" duration="260" />
   <frame tileid="187" duration="260" />
  </animation>
 </tile>
 <tile id="188">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="188" duration="260" />
   <frame tileid="189" duration="260" />
   <frame tileid="190" duration="260" />
   <frame tileid="191" duration="260" />
  </animation>
 </tile>
 <tile id="192">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="192" duration="260" />
   <frame tileid="193" duration="260" />
   <frame tileid="194" duration="260" />
   <frame tileid="195" duration="260" />
  </animation>
 </tile>
 <tile id="196">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="196" duration="260" />
   <frame tileid="197" duration="260" />
   <frame tileid="198" duration="260" />
   <frame tileid="199" duration="260" />
  </animation>
 </tile>
 <tile id="200">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="200" duration="260" />
   <frame tileid="201" duration="260" />
   <frame tileid="202" duration="260" />
   <frame tileid="203" duration="260" />
  </animation>
 </tile>
 <tile id="204">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
   <object id="3" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="204" duration="260" />
   <frame tileid="205" duration="260" />
   <frame tileid="206" duration="260" />
   <frame tileid="207" duration="260" />
  </animation>
 </tile>
 <tile id="208">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="0" y="8" width="8" height="8" />
   <object id="3" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="208" duration="260" />
   <frame tileid="209" duration="260" />
   <frame tileid="210" duration="260" />
   <frame tileid="211" duration="260" />
  </animation>
 </tile>
 <tile id="212">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="212" duration="260" />
   <frame tileid="213" duration="260" />
   <frame tileid="214" duration="260" />
   <frame tileid="215" duration="260" />
  </animation>
 </tile>
 <tile id="216">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="0" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="216" duration="260" />
   <frame tileid="217" duration="260" />
   <frame tileid="218" duration="260" />
   <frame tileid="219" duration="260" />
  </animation>
 </tile>
 <tile id="220">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="0" width="8" height="8" />
   <object id="3" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="220" duration="260" />
   <frame tileid="221" duration="260" />
   <frame tileid="222" duration="260" />
   <frame tileid="223" duration="260" />
  </animation>
 </tile>
 <tile id="224">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="0" width="8" height="8" />
   <object id="3" type="solid" x="8" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="224" duration="260" />
   <frame tileid="225" duration="260" />
   <frame tileid="226" duration="260" />
   <frame tileid="227" duration="260" />
  </animation>
 </tile>
 <tile id="228">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="0" width="8" height="8" />
   <object id="3" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="228" duration="260" />
   <frame tileid="229" duration="260" />
   <frame tileid="230" duration="260" />
   <frame tileid="231" duration="260" />
  </animation>
 </tile>
 <tile id="232">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="8" height="8" />
   <object id="2" type="solid" x="8" y="0" width="8" height="8" />
   <object id="3" type="solid" x="0" y="8" width="8" height="8" />
  </objectgroup>
  <animation>
   <frame tileid="232" duration="260" />
   <frame tileid="233" duration="260" />
   <frame tileid="234" duration="260" />
   <frame tileid="235" duration="260" />
  </animation>
 </tile>
 <tile id="236">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="236" duration="260" />
   <frame tileid="237" duration="260" />
   <frame tileid="238" duration="260" />
   <frame tileid="239" duration="260" />
  </animation>
 </tile>
 <tile id="240">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="240" duration="260" />
   <frame tileid="241" duration="260" />
   <frame tileid="242" duration="260" />
   <frame tileid="243" duration="260" />
  </animation>
 </tile>
 <tile id="244">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="244" duration="260" />
   <frame tileid="245" duration="260" />
   <frame tileid="246" duration="260" />
   <frame tileid="247" duration="260" />
  </animation>
 </tile>
 <tile id="248">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="0" y="0" width="16" height="16" />
  </objectgroup>
  <animation>
   <frame tileid="248" duration="260" />
   <frame tileid="249" duration="260" />
   <frame tileid="250" duration="260" />
   <frame tileid="251" duration="260" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="moss" type="corner" tile="-1">
   <wangcolor name="moss" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="28" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="29" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="30" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="31" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="32" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="33" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="36" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="37" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="41" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="42" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="43" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="44" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="45" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="46" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="47" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="48" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="49" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="51" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="52" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="53" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="55" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="56" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="57" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="58" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="59" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="path" type="corner" tile="-1">
   <wangcolor name="path" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="60" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="61" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="62" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="63" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="64" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="65" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="66" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="67" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="68" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="69" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="70" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="71" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="73" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="74" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="75" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="76" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="77" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="78" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="79" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="80" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="81" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="82" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="83" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="84" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="85" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="86" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="87" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="88" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="89" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="90" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="paving" type="corner" tile="-1">
   <wangcolor name="paving" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="92" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="93" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="94" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="95" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="96" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="97" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="98" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="99" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="100" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="101" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="103" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="104" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="105" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="106" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="107" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="108" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="109" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="110" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="111" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="112" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="113" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="114" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="115" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="116" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="117" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="118" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="119" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="120" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="121" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="122" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="123" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="water" type="corner" tile="-1">
   <wangcolor name="water" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="124" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="128" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="132" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="136" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="140" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="144" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="148" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="152" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="156" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="160" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="164" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="168" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="172" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="180" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="184" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="188" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="192" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="196" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="200" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="204" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="208" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="212" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="216" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="220" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="224" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="228" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="232" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="236" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="240" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="244" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="248" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
