# Bash completion for countercheck. Commands, options and their choices come from --help.
# shellcheck shell=bash

_countercheck() {
  local program=${1/#\~\//$HOME/} current=$2 previous=$3 commands word command='' help words=''
  # Bash splits --format=json into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current == = ]] && current=''

  commands=$("$program" --help 2>/dev/null |
    sed -n '/^Commands/,/^$/s/^ *\([a-z][a-z-]*\) .*/\1/p')
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]]; then
      command=$word
      break
    fi
  done
  help=$("$program" ${command:+"$command"} --help 2>/dev/null)

  local files=yes
  if [[ $current == -* ]]; then
    files=''
    words=$(sed -n 's/^ *\(-[A-Za-z], *\)\{0,1\}\(--[a-z][a-z-]*\).*/\2/p' <<<"$help")
  elif [[ $previous == -* && $help =~ [\ ,]"$previous"\ ([a-z0-9-]+(\|[a-z0-9-]+)+) ]]; then
    files=''
    words=${BASH_REMATCH[1]//|/ }
  elif [[ -z $command && ! ($previous == -* && $help =~ "$previous"(,--[a-z-]+)?\ [A-Z]) ]]; then
    words=$commands
  fi

  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$current"
    [[ -z $files ]] || compgen -f -- "$current"
  )
}

complete -o filenames -F _countercheck countercheck
