# Only `class` and `level` are required. Whatever is left out comes from the class's ready-made build.
heroes:
  - name: Brynja
    class: fighter
    level: 3
    race: dwarf
    scores: { str: 16, dex: 12, con: 16 }
    hit_points: 35
    armor: splint
    weapons: [warhammer, handaxe]
    fighting_style: protection

  - name: Séverine
    class: wizard
    level: 3
    race: elf
    spells: [fire bolt, ray of frost, light, mage armor, shield, sleep, magic missile, shatter]

  - name: Pim
    class: rogue
    level: 2
    race: halfling
    weapons: [rapier, shortbow]
    skills: [stealth, perception, acrobatics, deception]
    expertise: [stealth, perception]

  - cleric 3
