<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="loose" tilewidth="12" tileheight="20" tilecount="2" columns="0" objectalignment="center">
 <tile id="0"><image width="12" height="20" source="one.png"/></tile>
 <tile id="3"><image width="6" height="4" source="two.png"/></tile>
</tileset>
