<?xml version="1.0" encoding="UTF-16"?>
<TextureAtlas imagePath="art/a.png">
<SubTexture name="go10000" x="0" y="0" width="8" height="6" frameX="-1" frameY="2" frameWidth="9" frameHeight="9" pivotX="4.5" pivotY="9"/>
<SubTexture name="go10001" x="8" y="0" width="6" height="8" rotated="true"/>
<SubTexture name="go10002" x="0" y="0" width="0" height="0" frameWidth="9" frameHeight="9"/>
</TextureAtlas>
