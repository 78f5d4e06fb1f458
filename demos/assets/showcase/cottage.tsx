<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="cottage" tilewidth="112" tileheight="104" tilecount="1" columns="1" objectalignment="bottom">
 <tileoffset x="0" y="8" />
 <image source="cottage.png" width="112" height="104" />
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" type="solid" x="12" y="56" width="88" height="42" />
  </objectgroup>
 </tile>
</tileset>
