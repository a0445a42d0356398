# yaml-language-server: $schema=../../docs/homebrew.schema.json
monster:
  - name: Bell Warden
    size: large
    type: construct
    challenge: 7
    tags: [animated, crypt, dungeon]
    armor_class: 17
    hit_points: 114
    speed: { walk: 25 }
    scores: [19, 9, 18, 6, 12, 5]
    defenses:
      immunities: [poison, thunder]
      condition_immunities: [charmed, frightened, poisoned]
    multiattack: [[Clapper, Clapper]]
    legendary_actions: 2
    traits:
      - name: Legendary Resistance
        uses: { count: 1, recovery: long_rest }
        modifiers: [legendary_resistance]
    actions:
      - name: Clapper
        attack: { bonus: 7, reach: 10 }
        impacts:
          - damage: [{ amount: 2d8+4, type: bludgeoning }]
      - name: Toll
        cost: { legendary: 2 }
        properties: [loud]
        target:
          area: { shape: sphere, size: 15, whom: foes }
        impacts:
          - when: [target hears]
            save: { ability: constitution, dc: 14 }
            damage: [{ amount: 2d6, type: thunder }]
          - when: [failed badly]
            status: { conditions: [deafened], lasts: end_of_targets_next_turn }
