<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="tiles.png" width="256" height="80"/>
 <tile id="0" type="gem">
  <animation>
   <frame tileid="0" duration="130"/>
   <frame tileid="1" duration="130"/>
   <frame tileid="2" duration="130"/>
   <frame tileid="3" duration="130"/>
  </animation>
 </tile>
 <tile id="1" type="gem"/>
 <tile id="2" type="gem"/>
 <tile id="3" type="gem"/>
 <tile id="4" type="gem">
  <animation>
   <frame tileid="4" duration="130"/>
   <frame tileid="5" duration="130"/>
   <frame tileid="6" duration="130"/>
   <frame tileid="7" duration="130"/>
  </animation>
 </tile>
 <tile id="5" type="gem"/>
 <tile id="6" type="gem"/>
 <tile id="7" type="gem"/>
 <tile id="8" type="water">
  <animation>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
   <frame tileid="10" duration="150"/>
   <frame tileid="11" duration="150"/>
  </animation>
 </tile>
 <tile id="9" type="water"/>
 <tile id="10" type="water"/>
 <tile id="11" type="water"/>
 <tile id="12" type="water"/>
 <tile id="13" type="thorns"/>
 <tile id="34" type="plank"/>
 <tile id="35" type="plank"/>
 <tile id="36" type="plank"/>
</tileset>
