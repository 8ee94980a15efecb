# Completion for clview. Options and filters are asked of the program, so they never go stale.
_clview() {
  local program=$1 current=$2 previous=$3 command='' words=''
  local commands='apply verify bench tune report devices filters'
  [[ $COMP_CWORD -gt 1 && " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}

  # Bash breaks words at : and =, so the filter being typed is read from the line.
  local typed=${COMP_LINE:0:COMP_POINT} filter=' (-f|--filter) +([a-z]+)([:,][^ ]*)$'
  if [[ $typed =~ $filter ]]; then
    [[ ${BASH_REMATCH[2]}${BASH_REMATCH[3]} =~ ^convolve:[a-z-]*$ ]] &&
      words="$("$program" filters | sed -n '/^Presets/,$s/^  \([^ ]*\).*/\1/p') weights= file="
  else
    case $previous in
      -f | --filter) words=$("$program" filters | sed -n 's/^\([a-z]\+\)  .*/\1/p') ;;
      --method)
        words='auto direct tiled strips'
        [[ $command == verify || $command == bench ]] && words+=' all'
        ;;
      --interop) words='auto gl-sharing external-memory host-copy' ;;
      --metadata) words='auto all basic none' ;;
      --depth) words='8 16 float' ;;
      --device) words='gpu cpu' ;;
      --noise) words='16 float translucent gray' ;;
      --format) words='png jpg tif webp bmp tga pgm ppm pfm hdr' ;;
      *)
        if [[ $current == -* ]]; then
          words=$("$program" ${command:+"$command"} --help | sed -n 's/^ \{2,8\}\(-., *\)\?\(--[a-z-]*\).*/\2/p')
        elif ((COMP_CWORD == 1)); then
          mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$current" && compgen -f -- "$current")
          compopt -o filenames 2>/dev/null
          return
        fi
        ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  # A filter's parameters follow it with no space.
  if [[ $previous == -f || $previous == --filter || ${COMPREPLY[*]} == *= ]]; then compopt -o nospace 2>/dev/null; fi
}
complete -o default -F _clview clview
