<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="176" columns="16">
 <image source="tiles.png" width="256" height="176"/>
 <tile id="0"><objectgroup><object id="1" x="3" y="3" width="10" height="10"/></objectgroup><animation><frame tileid="0" duration="260"/><frame tileid="1" duration="90"/><frame tileid="2" duration="90"/><frame tileid="3" duration="90"/><frame tileid="4" duration="90"/><frame tileid="5" duration="90"/></animation></tile>
 <tile id="7"><objectgroup><object id="1" x="0" y="0" width="16" height="5"/></objectgroup></tile>
 <tile id="8"><objectgroup><object id="1" x="0" y="0" width="16" height="5"/></objectgroup></tile>
 <tile id="9"><objectgroup><object id="1" x="0" y="0" width="16" height="5"/></objectgroup></tile>
 <tile id="10"><objectgroup><object id="1" x="2" y="8" width="12" height="8"/></objectgroup></tile>
 <tile id="11"><objectgroup><object id="1" x="2" y="8" width="12" height="8"/></objectgroup></tile>
 <tile id="70"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="71"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="72"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16"/></object></objectgroup></tile>
 <tile id="73"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16"/></object></objectgroup></tile>
 <tile id="74"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16"/></object></objectgroup></tile>
 <tile id="75"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16"/></object></objectgroup></tile>
 <tile id="76"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 0,16"/></object></objectgroup></tile>
 <tile id="77"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 0,16"/></object></objectgroup></tile>
 <tile id="78"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 0,16"/></object></objectgroup></tile>
 <tile id="79"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 0,16"/></object></objectgroup></tile>
 <tile id="80"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,16"/></object></objectgroup></tile>
 <tile id="81"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,16"/></object></objectgroup></tile>
 <tile id="82"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,8 16,16"/></object></objectgroup></tile>
 <tile id="83"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,8 16,16"/></object></objectgroup></tile>
 <tile id="84"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,8 16,16"/></object></objectgroup></tile>
 <tile id="85"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="86"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,8 16,0 16,16"/></object></objectgroup></tile>
</tileset>
