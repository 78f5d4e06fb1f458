<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="32" tileheight="40" tilecount="24" columns="8" objectalignment="bottom">
 <tileoffset x="0" y="4" />
 <image source="props.png" width="256" height="120" />
 <tile id="0" type="fire">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="14" y="33" width="4" height="3" />
  </objectgroup>
 </tile>
 <tile id="1" type="fire">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="29" width="16" height="7" />
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="7" y="30" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="7" y="30" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="7" y="30" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="7" y="30" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="9" y="31" width="14" height="5" />
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="11" y="31" width="10" height="5" />
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="31" width="16" height="5" />
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="11" y="31" width="10" height="5" />
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="11" y="31" width="10" height="5" />
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="11" y="31" width="10" height="5" />
  </objectgroup>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="520" />
   <frame tileid="13" duration="520" />
   <frame tileid="14" duration="520" />
   <frame tileid="15" duration="520" />
  </animation>
 </tile>
 <tile id="16">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="8" y="33" width="16" height="3" />
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="12" y="32" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="19">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="12" y="32" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="12" y="32" width="8" height="4" />
  </objectgroup>
 </tile>
</tileset>
