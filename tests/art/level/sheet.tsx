<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sheet" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="sheet.png" trans="ff00ff" width="40" height="20"/>
 <tile id="1" type="slope">
  <properties>
   <property name="grip" type="float" value="0.25"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="1" y="2" width="3" height="4"/>
  </objectgroup>
 </tile>
 <tile id="2" type="water">
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="3" duration="50"/>
  </animation>
 </tile>
 <tile id="6" type="door"/>
</tileset>
