# shellcheck shell=bash
# Completes plaza in bash 3.2 and later. Printed by 'plaza completions bash'.

_plaza_words_0='MaxSessions ObserversPerSession KnownEntitiesPerSession EnterBudgetPerFrame FrameBytes ClientMessageBytes IngressRingBytes IngressPoolBudgetBytes FramePoolBudgetBytes StatePoolBudgetBytes IdleBlockTicks CloseStalledAfter LagSkipRttAllowanceMs PingHz Recovery BaselineHistory OnStall CloseParkedAfter Workers CollapseBelowWorkUnits CellKeyedInterest InterestGroupCap DynamicFrameScheduling GateProjectionOnChanges GatherPrefetch MeasureInterestPhases IncrementalInterest SparseTopology SharedClusterBlocks VerifySharedRuns OwedSlotCarry OwedSliceMultiplier'
_plaza_words_1='bash zsh fish'

_plaza_command() {
    case $1 in
        'plaza') subcommands='report compare options completions' flags='-V --version -h --help' ;;
        'plaza report') subcommands='' flags='--json --out --threshold -h --help' ;;
        'plaza compare') subcommands='' flags='--tolerance --json --out --threshold -h --help' ;;
        'plaza options') subcommands='' flags='--json -h --help' ;;
        'plaza completions') subcommands='' flags='-h --help' ;;
        *) return 1 ;;
    esac
}

_plaza_value() {
    case $1 in
        'plaza report --out') words='' files=true ;;
        'plaza report --threshold') words='' files=false ;;
        'plaza report #'*) words='' files=true ;;
        'plaza compare --tolerance') words='' files=false ;;
        'plaza compare --out') words='' files=true ;;
        'plaza compare --threshold') words='' files=false ;;
        'plaza compare #0') words='' files=true ;;
        'plaza compare #1') words='' files=true ;;
        'plaza options #0') words=$_plaza_words_0 files=false ;;
        'plaza completions #0') words=$_plaza_words_1 files=false ;;
        *) return 1 ;;
    esac
}

# Offers the words that start with $current, in any letter case. Name=value waits until Name= is typed.
_plaza_offer() {
    local word restore
    restore=$(shopt -p nocasematch)
    shopt -s nocasematch
    for word in $1; do
        if [[ $word == "$current"* && ($current == *=* || $word != *=?*) ]]; then
            COMPREPLY+=("${word:kept}")
        fi
    done
    $restore
    if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
}

_plaza() {
    # COMP_WORDS is cut at = and :, so the line is split afresh. The x stands for an empty last word.
    local -a typed
    # shellcheck disable=SC2162
    read -a typed <<<"${COMP_LINE:0:COMP_POINT}x"
    local last=$((${#typed[@]} - 1))
    local current=${typed[last]%x}
    local command=plaza flag='' position=0 subcommands flags words files word

    for word in "${typed[@]:1:last-1}"; do
        if [[ -n $flag ]]; then
            flag=''
        elif [[ $word == -?* ]]; then
            _plaza_value "$command $word" && flag=$word
        elif _plaza_command "$command $word"; then
            command="$command $word"
        else
            position=$((position + 1))
        fi
    done
    if [[ -z $flag && $current == --*=* ]]; then
        flag=${current%%=*} current=${current#*=}
    fi

    # Bash replaces only $2, the part of the word after its last = or :.
    local kept=$((${#current} - ${#2}))
    words='' files=false
    _plaza_command "$command"
    if [[ -n $flag ]]; then
        _plaza_value "$command $flag"
    elif [[ $current == -* ]]; then
        words=$flags
    elif ! _plaza_value "$command #$position"; then
        words=${subcommands:-$flags}
    fi
    COMPREPLY=()
    _plaza_offer "$words"
    $files || compopt +o default 2>/dev/null
    return 0
}

complete -o default -F _plaza plaza
