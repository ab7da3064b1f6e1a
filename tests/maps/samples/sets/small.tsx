<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="small" tilewidth="8" tileheight="8" spacing="1" margin="2" tilecount="6" columns="3">
 <image source="small.png" trans="ff00ff" width="30" height="21"/>
 <tile id="1" type="wall">
  <properties><property name="solid" type="bool" value="true"/><property name="worth" type="int" value="1"/></properties>
  <objectgroup><object id="1" x="1" y="2" width="6" height="3"/></objectgroup>
 </tile>
 <tile id="4"><animation><frame tileid="4" duration="100"/><frame tileid="0" duration="300"/></animation></tile>
</tileset>
