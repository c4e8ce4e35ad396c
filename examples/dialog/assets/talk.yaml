innkeeper:
  speaker: Odile
  portrait: odile
  start:
    - {when: enemy, to: grudge}
    - {when: friend, to: welcome}
    - greeting
  nodes:
    greeting:
      lines:
        - text: You are dripping on my floor, stranger. It was clean this morning.
          when: not visited greeting
        - What will it be?
      answers: &counter
        - name: round
          text: A round for the house! (3 of your {coins} coins)
          needs: can pay
          then: [buy a round, please]
          to: [{when: friend, to: won over}, round]
        - name: praise
          text: They talk of your eel stew as far as the coast.
          when: [knows of the stew, not visited praise]
          then: please
          to: praise
        - name: haggle
          text: A bed. At half price, by the look of this place.
          then: offend
          to: [{when: enemy, to: thrown out}, haggle]
        - name: insult
          text: Is that smell the stew, or did something die?
          then: insult
          to: thrown out
        - {name: leave, text: Nothing for now.}
    counter:
      answers: *counter
    round:
      portrait: odile glad
      lines: The house is one old carter, but he drinks for six. Thank you.
      to: counter
    praise:
      portrait: odile glad
      lines: Do they? It was my mother's recipe.
      to: [{when: friend, to: won over}, counter]
    haggle:
      portrait: odile cross
      lines: The stable is half price. Careful, now.
      to: counter
    won over:
      portrait: odile glad
      lines: I had you wrong. Take the room over the hearth, and put your purse away.
    welcome:
      portrait: odile glad
      lines: There is my favourite guest. Another bowl?
      answers:
        - {name: thanks, text: Gladly.}
        - {name: insult, text: No. I only praised it to get the room., then: insult, to: thrown out}
    thrown out:
      portrait: odile cross
      forced: true
      lines: Out! I have forty mugs and a very good arm.
    grudge:
      portrait: odile cross
      lines: You again. Choose your next words with care.
      answers:
        - {name: sorry, text: I am sorry. It was a long road., then: forgive, to: truce}
        - {name: taunt, text: You throw like a sleepy goose., to: thrown out}
    truce:
      lines: Hm. It is a long road. We start again, then.
      to: counter

carter:
  speaker: Old Bram
  portrait: bram
  start: [{when: knows of the stew, to: doze}, hello]
  nodes:
    hello:
      lines: Foul night. Come and steam by the fire.
      answers:
        - {name: ask, text: How does one get on with the innkeeper?, then: tip off, to: tip}
        - {name: leave, text: "Later, perhaps."}
    tip:
      lines:
        - Praise the eel stew. Loudly.
        - {speaker: You, portrait: traveller, text: Is it any good?}
        - I said praise it. I never said eat it.
    doze:
      lines: The stew, mind. Now let a man doze.
