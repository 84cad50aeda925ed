<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="4" type="plank"/>
 <tile id="8" type="coin">
  <animation>
   <frame tileid="8" duration="120"/>
   <frame tileid="9" duration="120"/>
   <frame tileid="10" duration="120"/>
   <frame tileid="11" duration="120"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="160"/>
   <frame tileid="13" duration="160"/>
   <frame tileid="14" duration="160"/>
   <frame tileid="15" duration="160"/>
  </animation>
 </tile>
</tileset>
