import { ALL_TABLES, byFlag } from "../cli/flags.ts";
import { usageError } from "../errors.ts";
import type { Option } from "../options/table.ts";
import { EXIT } from "../output/exit.ts";
import { print, STDOUT } from "../output/stdio.ts";
import { choose } from "./choose.ts";
import { COMMANDS, SHELLS } from "./commands.ts";

export async function runCompletions([shell, ...extra]: string[]): Promise<number> {
  const script = { bash, zsh, fish }[choose("shell", shell, SHELLS)];
  if (extra.length > 0) throw usageError("completions takes one shell");
  print(STDOUT, script());
  return EXIT.complete;
}

// Where a search and an inventory share a flag, the search's help describes it.
const FLAGS = [...byFlag(...ALL_TABLES.toReversed())].map(([flag, [, option]]) => ({ flag, ...option }));
const CTL = Object.entries(COMMANDS);
const LIST_TYPES = "repo-search --type-list | cut -d: -f1";

const takesPath = ({ kind }: Option) => kind === "path" || kind === "paths";
const takesType = ({ value }: Option) => value === "type";

/** Single quotes, closed around a quote, mean the same in all three shells. */
const quote = (text: string) => `'${text.replaceAll("'", `'"'"'`)}'`;

function bash(): string {
  const cases = FLAGS.filter((option) => option.kind !== "switch").map((option) => {
    if (takesPath(option)) return `    ${option.flag}) return ;;`;
    const words = takesType(option) ? `$(${LIST_TYPES})` : (option.choices?.join(" ") ?? "");
    return `    ${option.flag}) words="${words}"; compopt +o default 2>/dev/null ;;`;
  });
  return `_repo_search() {
  local words
  case "$3" in
${cases.join("\n")}
    *) [[ "$2" == -* ]] && words="${FLAGS.map(({ flag }) => flag).join(" ")}" ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}
complete -o default -F _repo_search repo-search

_repo_search_ctl() {
  local words="${Object.keys(COMMANDS).join(" ")}"
  ((COMP_CWORD > 1)) && case "\${COMP_WORDS[1]}" in
${CTL.map(([name, { words }]) => `    ${name}) words="${words.join(" ")}" ;;`).join("\n")}
  esac
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}
complete -o default -F _repo_search_ctl repo-search-ctl
`;
}

function zsh(): string {
  const specs = FLAGS.map((option) => {
    const types = `{compadd -- $(${LIST_TYPES.replace(":", "\\:")})}`;
    const choices = option.choices ? `(${option.choices.join(" ")})` : " ";
    const action = takesPath(option) ? "_files" : takesType(option) ? types : choices;
    const value = option.kind === "switch" ? "" : `:${option.value}:${action}`;
    return quote(`*${option.flag}[${option.help.replaceAll(":", "\\:")}]${value}`);
  });
  return `#compdef repo-search repo-search-ctl

_repo-search() {
  if [[ $service == repo-search ]]; then
    _arguments -s -S \\
      ${specs.join(" \\\n      ")} \\
      '*:pattern or path:_files'
  elif ((CURRENT == 2)); then
    local commands=(${CTL.map(([name, { help }]) => quote(`${name}:${help}`)).join(" ")})
    _describe command commands
  else
    case $words[2] in
${CTL.map(([name, { words }]) => `      ${name}) compadd -- ${words.join(" ")} ;;`).join("\n")}
    esac
  fi
}

if [[ $funcstack[1] == _repo-search ]]; then _repo-search "$@"; else compdef _repo-search repo-search repo-search-ctl; fi
`;
}

function fish(): string {
  const search = FLAGS.map((option) => {
    const name = option.flag.startsWith("--") ? `-l ${option.flag.slice(2)}` : `-s ${option.flag.slice(1)}`;
    const words = takesType(option) ? `(${LIST_TYPES})` : option.choices?.join(" ");
    const value = takesPath(option) ? " -r" : ` -x${words ? ` -a ${quote(words)}` : ""}`;
    return `complete -c repo-search ${name}${option.kind === "switch" ? "" : value} -d ${quote(option.help)}\n`;
  });
  const ctl = CTL.flatMap(([name, { help, words }]) => [
    `complete -c repo-search-ctl -f -n __fish_use_subcommand -a ${name} -d ${quote(help)}\n`,
    `complete -c repo-search-ctl -f -n '__fish_seen_subcommand_from ${name}' -a ${quote(words.join(" "))}\n`,
  ]);
  return [...search, ...ctl].join("");
}
