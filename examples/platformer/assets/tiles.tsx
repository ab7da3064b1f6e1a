<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="tiles.png" width="128" height="96"/>
 <tile id="0" type="ground"></tile>
 <tile id="1" type="ground"></tile>
 <tile id="2" type="ground"></tile>
 <tile id="3" type="ground"></tile>
 <tile id="4" type="ground"></tile>
 <tile id="5" type="ground"></tile>
 <tile id="6" type="ground"></tile>
 <tile id="7" type="ground"></tile>
 <tile id="8" type="ground"></tile>
 <tile id="9" type="ground"></tile>
 <tile id="10" type="ground"></tile>
 <tile id="11" type="ground"></tile>
 <tile id="12" type="ground"></tile>
 <tile id="13" type="ground"></tile>
 <tile id="14" type="ground"></tile>
 <tile id="15" type="ground"></tile>
 <tile id="16" type="ground"></tile>
 <tile id="17" type="ground"></tile>
 <tile id="18" type="bricks"></tile>
 <tile id="19" type="bricks"></tile>
 <tile id="20" type="broken"></tile>
 <tile id="21" type="plank"></tile>
 <tile id="22" type="spikes"></tile>
 <tile id="23" type="tuft"></tile>
 <tile id="24" type="flowers"></tile>
 <tile id="25" type="mushroom"></tile>
 <tile id="26" type="deep"></tile>
 <tile id="27" type="water"><animation><frame tileid="27" duration="130"/><frame tileid="28" duration="130"/><frame tileid="29" duration="130"/><frame tileid="30" duration="130"/><frame tileid="31" duration="130"/><frame tileid="32" duration="130"/></animation></tile>
 <tile id="33" type="torch"><animation><frame tileid="33" duration="130"/><frame tileid="34" duration="130"/><frame tileid="35" duration="130"/><frame tileid="36" duration="130"/></animation></tile>
 <tile id="37" type="gem"><animation><frame tileid="37" duration="130"/><frame tileid="38" duration="130"/><frame tileid="39" duration="130"/><frame tileid="40" duration="130"/></animation></tile>
</tileset>
