The Drowned Lantern: Zur Nassen Laterne
"{coins} coins": {one: 1 Münze, other: "{coins} Münzen"}
Friend: Freundin
Wary: Misstrauisch
Enemy: Feindin
"{key}: talk": "{key}: reden"
"{key}: walk": "{key}: gehen"
Space: Leertaste
Arrows: Pfeiltasten
Left: Links
Right: Rechts
Talk: Reden
Old Bram: Der alte Bram
You: Du
Continue: Weiter
Leave: Gehen
Language: Sprache
Settings: Einstellungen
Game: Spiel
Display: Anzeige
Full screen: Vollbild
Interface size: Größe der Oberfläche
Controls: Steuerung
Done: Fertig
Reset: Zurück
Reset all: Alles zurücksetzen
Choose a control to change it.: Wähle eine Taste, um sie zu ändern.
"Press a key or a button within {seconds} s. Delete clears, and Escape goes back.":
  "Drücke binnen {seconds} s eine Taste. Entf löscht, und Esc bricht ab."
"That control was taken from “{name}”.": "Diese Taste gehörte zu „{name}“."
Play: Ablauf
Rewind, while held: Zurückspulen (halten)
Slower: Langsamer
Faster: Schneller
Quick save: Schnell speichern
Quick load: Schnell laden
Telemetry: Messwerte
Take over from a replay: Aufzeichnung übernehmen
Reverse time: Zeit umkehren
Time waits for input: Die Zeit wartet auf Eingaben
Time runs: Die Zeit läuft
Return to abandoned play: Zum verlassenen Spiel
Quit: Beenden
Paused: Angehalten
Saved: Gespeichert
Loaded: Geladen

You are dripping on my floor, stranger. It was clean this morning.:
  Du tropfst mir auf den Boden. Heute früh war er noch sauber.
What will it be?: Was darf es sein?
A round for the house! (3 of your {coins} coins):
  Eine Runde für alle! (3 deiner {coins} Münzen)
They talk of your eel stew as far as the coast.: Von deinem Aaleintopf spricht man bis zur Küste.
A bed. At half price, by the look of this place.: Ein Bett. Zum halben Preis, so wie es hier aussieht.
Is that smell the stew, or did something die?: Riecht so der Eintopf, oder ist hier etwas verendet?
Nothing for now.: Vorerst nichts.
The house is one old carter, but he drinks for six. Thank you.:
  Alle, das ist ein alter Fuhrmann. Aber er trinkt für sechs. Danke.
Do they? It was my mother's recipe.: Wirklich? Das Rezept ist von meiner Mutter.
The stable is half price. Careful, now.: Zum halben Preis gibt es den Stall. Sieh dich vor.
I had you wrong. Take the room over the hearth, and put your purse away.:
  Ich habe mich in dir getäuscht. Nimm das Zimmer über dem Kamin und steck den Beutel weg.
There is my favourite guest. Another bowl?: Da ist ja mein liebster Gast. Noch eine Schüssel?
Gladly.: Gern.
No. I only praised it to get the room.: Nein. Ich habe ihn nur wegen des Zimmers gelobt.
Out! I have forty mugs and a very good arm.: Raus! Ich habe vierzig Krüge und einen sehr guten Arm.
You again. Choose your next words with care.: Du schon wieder. Überleg dir gut, was du jetzt sagst.
I am sorry. It was a long road.: Es tut mir leid. Der Weg war weit.
You throw like a sleepy goose.: Du wirfst wie eine müde Gans.
Hm. It is a long road. We start again, then.: Hm. Weit ist er wirklich. Also fangen wir neu an.

Foul night. Come and steam by the fire.: Scheußliche Nacht. Komm ans Feuer und dampf dich aus.
How does one get on with the innkeeper?: Wie stellt man sich gut mit der Wirtin?
Later, perhaps.: Später vielleicht.
Praise the eel stew. Loudly.: Lob den Aaleintopf. Und zwar laut.
Is it any good?: Schmeckt er denn?
I said praise it. I never said eat it.: Loben, habe ich gesagt. Von essen war nie die Rede.
The stew, mind. Now let a man doze.: Denk an den Eintopf. Und jetzt lass mich dösen.
