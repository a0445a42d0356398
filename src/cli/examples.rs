//! The examples at the foot of each command's `--help`.

use clap::Command;

const TO_BEGIN: &[&str] =
    &["serve --lan", "demo", r#"encounter build --party "fighter 3, cleric 3, rogue 3" --difficulty hard"#];

/// A command shows all of its own, and a group of commands the first of each.
const EXAMPLES: &[&str] = &[
    "serve --port 0 --no-open",
    "serve --lan",
    "demo --seed 7",
    r#"party show --party "fighter 5, cleric 5, 2 rogues 3""#,
    r#"campaign new tuesday --party "fighter 3, cleric 3, rogue 3""#,
    "campaign set home --grade new",
    "campaign export home --out home.json",
    "campaign import home.json --name friday",
    "campaign list",
    "campaign show home",
    r#"campaign party home --party "paladin 4, druid 4""#,
    "monster list --tags undead --cr 1/4..3",
    "monster show adult red dragon",
    "monster export --out bestiary.csv",
    "monster export dire wolf --out wolf.json",
    "monster remove cinder hound",
    "spell list --class wizard --level 3",
    "spell show wall of fire",
    "import monsters.txt --dry-run",
    "import mirel.json --campaign home",
    r#"author blueprint "a drowned temple" --model anthropic"#,
    r#"author blueprint "a drowned temple" --print-prompt"#,
    r#"author room "flood it" --blueprint "The Wet Crypt" --room tomb --model openai"#,
    r#"author descriptions "a smugglers' den" --dungeon "old toll house" --campaign home --model gemini"#,
    r#"author monster --describe "a frost-bitten wight captain" --party home --model anthropic"#,
    "mcp",
    "schema > homebrew.schema.json",
    r#"encounter build --party "fighter 3, cleric 3, rogue 3" --difficulty hard"#,
    r#"encounter build --party home --difficulty deadly --tags undead --with "1 ghoul""#,
    r#"encounter rate --party home --monsters "ogre, 2 goblins""#,
    r#"simulate --party home --monsters "wight, 5 skeletons""#,
    r#"simulate --side troll --monsters "2 ogres" --replay 1"#,
    r#"dungeon enter "old toll house" --campaign home"#,
    "dungeon generate --campaign home --tags undead --rooms 3 --boss hard --out crypt.html",
    "dungeon list --campaign home",
    r#"dungeon show "old toll house" --campaign home"#,
    r#"dungeon export "old toll house" --campaign home --out handout.html --players"#,
    "dungeon blueprint tomb.json --out tomb.yaml",
    r#"dungeon odds "old toll house" --campaign home"#,
    r#"dungeon reroll "old toll house" --campaign home --room strongroom --difficulty easy"#,
    r#"dungeon rebalance "old toll house" --campaign home"#,
    r#"play --campaign home --dungeon "old toll house""#,
    r#"play --campaign home --table "1d4 kobolds" --rooms 3 --auto"#,
    "lesson list --ruleset 2024",
    "lesson check weakest-first.toml",
    "lesson add weakest-first.toml",
    "lesson remove weakest-first",
    "theme list --party home",
    "completions bash > undercroft.bash",
];

pub fn add(program: Command) -> Command {
    let help = format!("With no command, it is `serve`: the game opens in a browser.\n\n{}", listed(TO_BEGIN.to_vec()));
    program.after_help(help).mut_subcommands(|command| add_under(&[], command))
}

fn add_under(group: &[&str], command: Command) -> Command {
    let name = command.get_name().to_owned();
    let path = [group, &[&name]].concat();
    let first_of = |member: &Command| examples_of(&[&path[..], &[member.get_name()]].concat()).into_iter().next();
    let examples = match command.has_subcommands() {
        true => command.get_subcommands().filter_map(first_of).collect(),
        false => examples_of(&path),
    };
    command.after_help(listed(examples)).mut_subcommands(|member| add_under(&path, member))
}

fn examples_of(path: &[&str]) -> Vec<&'static str> {
    EXAMPLES.iter().copied().filter(|example| example.split(' ').take(path.len()).eq(path.iter().copied())).collect()
}

fn listed(examples: Vec<&str>) -> String {
    examples.iter().fold("Examples:".to_owned(), |text, example| format!("{text}\n  undercroft {example}"))
}
