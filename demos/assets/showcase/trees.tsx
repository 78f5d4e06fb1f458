<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="trees" tilewidth="64" tileheight="80" tilecount="8" columns="4" objectalignment="bottom">
 <tileoffset x="0" y="8" />
 <image source="trees.png" width="256" height="160" />
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="26" y="66" width="12" height="7" />
  </objectgroup>
 </tile>
</tileset>
