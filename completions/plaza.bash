# shellcheck shell=bash
# Completes plaza in bash 3.2 and later. Printed by 'plaza completions bash'.

_plaza_words_0='ws tcp udp'
_plaza_words_1='plaza json socketio colyseus'
_plaza_words_2='1 2'
_plaza_words_3='town crowd quiet erratic'
_plaza_words_4='MaxSessions= ObserversPerSession= KnownEntitiesPerSession= EnterBudgetPerFrame= FrameBytes= ClientMessageBytes= IngressRingBytes= IngressPoolBudgetBytes= FramePoolBudgetBytes= StatePoolBudgetBytes= IdleBlockTicks= CloseStalledAfter= LagSkipRttAllowanceMs= PingHz= Recovery= Recovery=proven Recovery=ack Recovery=naive BaselineHistory= OnStall= OnStall=park OnStall=close CloseParkedAfter= Workers= CollapseBelowWorkUnits= CellKeyedInterest= CellKeyedInterest=on CellKeyedInterest=off InterestGroupCap= DynamicFrameScheduling= DynamicFrameScheduling=on DynamicFrameScheduling=off GateProjectionOnChanges= GateProjectionOnChanges=on GateProjectionOnChanges=off GatherPrefetch= GatherPrefetch=on GatherPrefetch=off MeasureInterestPhases= MeasureInterestPhases=on MeasureInterestPhases=off IncrementalInterest= IncrementalInterest=on IncrementalInterest=off SparseTopology= SparseTopology=on SparseTopology=off SharedClusterBlocks= SharedClusterBlocks=on SharedClusterBlocks=off VerifySharedRuns= VerifySharedRuns=on VerifySharedRuns=off OwedSlotCarry= OwedSlotCarry=on OwedSlotCarry=off OwedSliceMultiplier='
_plaza_words_5='state content bytes'
_plaza_words_6='unreadable hello welcome frame input pong probe probe_reply close leave enter update event events_missed reliable_command client join depart dismiss connected disconnected timeout command pause wake pace hang_up corrupt note label received sent control_frame ping admitted closed turned_away rebuilding sample count login_failed state'
_plaza_words_7='MaxSessions ObserversPerSession KnownEntitiesPerSession EnterBudgetPerFrame FrameBytes ClientMessageBytes IngressRingBytes IngressPoolBudgetBytes FramePoolBudgetBytes StatePoolBudgetBytes IdleBlockTicks CloseStalledAfter LagSkipRttAllowanceMs PingHz Recovery Recovery=proven Recovery=ack Recovery=naive BaselineHistory OnStall OnStall=park OnStall=close CloseParkedAfter Workers CollapseBelowWorkUnits CellKeyedInterest CellKeyedInterest=on CellKeyedInterest=off InterestGroupCap DynamicFrameScheduling DynamicFrameScheduling=on DynamicFrameScheduling=off GateProjectionOnChanges GateProjectionOnChanges=on GateProjectionOnChanges=off GatherPrefetch GatherPrefetch=on GatherPrefetch=off MeasureInterestPhases MeasureInterestPhases=on MeasureInterestPhases=off IncrementalInterest IncrementalInterest=on IncrementalInterest=off SparseTopology SparseTopology=on SparseTopology=off SharedClusterBlocks SharedClusterBlocks=on SharedClusterBlocks=off VerifySharedRuns VerifySharedRuns=on VerifySharedRuns=off OwedSlotCarry OwedSlotCarry=on OwedSlotCarry=off OwedSliceMultiplier'
_plaza_words_8='MaxSessions ObserversPerSession KnownEntitiesPerSession EnterBudgetPerFrame FrameBytes ClientMessageBytes IngressRingBytes IngressPoolBudgetBytes FramePoolBudgetBytes StatePoolBudgetBytes IdleBlockTicks CloseStalledAfter LagSkipRttAllowanceMs PingHz Recovery BaselineHistory OnStall CloseParkedAfter Workers CollapseBelowWorkUnits CellKeyedInterest InterestGroupCap DynamicFrameScheduling GateProjectionOnChanges GatherPrefetch MeasureInterestPhases IncrementalInterest SparseTopology SharedClusterBlocks VerifySharedRuns OwedSlotCarry OwedSliceMultiplier'
_plaza_words_9='bash zsh fish'

_plaza_command() {
    case $1 in
        'plaza') subcommands='loadgen serve simulate replay diff capture measure capacity report compare options shell completions' flags='-V --version -h --help' ;;
        'plaza loadgen') subcommands='' flags='--clients --arrival-rate --stay --duration --ramp --transport --mix --loss --latency --jitter --reorder --duplicate --bandwidth --command-rate --tokens --bot --data --protocol --wire --room --subprotocol --compression --max-message --scenario --token-file -H --header --header-file --ca-cert --world --classpath --entities --tick-rate --radius --tiers --columns --frame-rate --unit --seed -o --option --config --json --out --threshold --abort-on-fail --metrics-port --metrics-host --capture --capture-sample --shard --start-at --source-address --kubernetes --workers --image --context --namespace --worker-cpu --worker-memory --pod-template --start-in --dry-run --cold-start -h --help' ;;
        'plaza serve') subcommands='' flags='--host --port --world --classpath --entities --tick-rate --radius --tiers --columns --frame-rate --unit --seed -o --option --config --duration --token-file --capture --capture-sample --tls-cert --tls-key --tls-only --allow-origin --client-map -h --help' ;;
        'plaza simulate') subcommands='' flags='--clients --arrival-rate --stay --duration --ramp --transport --mix --loss --latency --jitter --reorder --duplicate --bandwidth --command-rate --tokens --bot --data --protocol --wire --room --subprotocol --compression --max-message --scenario --world --classpath --entities --tick-rate --radius --tiers --columns --frame-rate --unit --seed -o --option --config --json --out --threshold --abort-on-fail --capture --capture-sample -h --help' ;;
        'plaza replay') subcommands='' flags='--playout-delay --max-queued --lost-ahead --to --speed --token-file --tokens -H --header --header-file --ca-cert --engine --world --classpath --entities --tick-rate --radius --tiers --columns --frame-rate --unit --seed -o --option --config --json --out --threshold --capture --capture-sample -h --help' ;;
        'plaza diff') subcommands='' flags='--by -q --brief --json -h --help' ;;
        'plaza capture') subcommands='info dump verify' flags='-h --help' ;;
        'plaza capture info') subcommands='' flags='--json -h --help' ;;
        'plaza capture dump') subcommands='' flags='--json --client --entity --kind --records --from --to -h --help' ;;
        'plaza capture verify') subcommands='' flags='--json -h --help' ;;
        'plaza measure') subcommands='' flags='--metric --budget --margin --clients --arrival-rate --stay --duration --ramp --transport --mix --loss --latency --jitter --reorder --duplicate --bandwidth --command-rate --tokens --bot --data --protocol --wire --room --subprotocol --compression --max-message --scenario --world --classpath --entities --tick-rate --radius --tiers --columns --frame-rate --unit --seed -o --option --config --json --out --threshold -h --help' ;;
        'plaza capacity') subcommands='' flags='--max-clients --precision -H --header --header-file --ca-cert --clients --arrival-rate --stay --duration --ramp --transport --mix --loss --latency --jitter --reorder --duplicate --bandwidth --command-rate --tokens --bot --data --protocol --wire --room --subprotocol --compression --max-message --scenario --source-address --token-file --world --classpath --entities --tick-rate --radius --tiers --columns --frame-rate --unit --seed -o --option --config --json --out --threshold --abort-on-fail -h --help' ;;
        'plaza report') subcommands='' flags='--json --out --threshold -h --help' ;;
        'plaza compare') subcommands='' flags='--tolerance --json --out --threshold -h --help' ;;
        'plaza options') subcommands='' flags='--json -h --help' ;;
        'plaza shell') subcommands='' flags='--token-file --tokens --scenario --bot --data --protocol --wire --room --subprotocol --compression --max-message --classpath -H --header --header-file --ca-cert -h --help' ;;
        'plaza completions') subcommands='' flags='-h --help' ;;
        *) return 1 ;;
    esac
}

_plaza_value() {
    case $1 in
        'plaza loadgen --clients') words='' files=false ;;
        'plaza loadgen --arrival-rate') words='' files=false ;;
        'plaza loadgen --stay') words='' files=false ;;
        'plaza loadgen --duration') words='' files=false ;;
        'plaza loadgen --ramp') words='' files=false ;;
        'plaza loadgen --transport') words=$_plaza_words_0 files=false ;;
        'plaza loadgen --mix') words='' files=false ;;
        'plaza loadgen --loss') words='' files=false ;;
        'plaza loadgen --latency') words='' files=false ;;
        'plaza loadgen --jitter') words='' files=false ;;
        'plaza loadgen --reorder') words='' files=false ;;
        'plaza loadgen --duplicate') words='' files=false ;;
        'plaza loadgen --bandwidth') words='' files=false ;;
        'plaza loadgen --command-rate') words='' files=false ;;
        'plaza loadgen --tokens') words='' files=true ;;
        'plaza loadgen --bot') words='' files=true ;;
        'plaza loadgen --data') words='' files=true ;;
        'plaza loadgen --protocol') words=$_plaza_words_1 files=true ;;
        'plaza loadgen --wire') words=$_plaza_words_2 files=false ;;
        'plaza loadgen --room') words='' files=false ;;
        'plaza loadgen --subprotocol') words='' files=false ;;
        'plaza loadgen --compression') words='' files=false ;;
        'plaza loadgen --max-message') words='' files=false ;;
        'plaza loadgen --scenario') words='' files=true ;;
        'plaza loadgen --token-file') words='' files=true ;;
        'plaza loadgen -H' | 'plaza loadgen --header') words='' files=false ;;
        'plaza loadgen --header-file') words='' files=true ;;
        'plaza loadgen --ca-cert') words='' files=true ;;
        'plaza loadgen --world') words=$_plaza_words_3 files=true ;;
        'plaza loadgen --classpath') words='' files=true ;;
        'plaza loadgen --entities') words='' files=false ;;
        'plaza loadgen --tick-rate') words='' files=false ;;
        'plaza loadgen --radius') words='' files=false ;;
        'plaza loadgen --columns') words='' files=false ;;
        'plaza loadgen --frame-rate') words='' files=false ;;
        'plaza loadgen --unit') words='' files=false ;;
        'plaza loadgen --seed') words='' files=false ;;
        'plaza loadgen -o' | 'plaza loadgen --option') words=$_plaza_words_4 files=false ;;
        'plaza loadgen --config') words='' files=true ;;
        'plaza loadgen --out') words='' files=true ;;
        'plaza loadgen --threshold') words='' files=false ;;
        'plaza loadgen --metrics-port') words='' files=false ;;
        'plaza loadgen --metrics-host') words='' files=false ;;
        'plaza loadgen --capture') words='' files=true ;;
        'plaza loadgen --capture-sample') words='' files=false ;;
        'plaza loadgen --shard') words='' files=false ;;
        'plaza loadgen --start-at') words='' files=false ;;
        'plaza loadgen --source-address') words='' files=false ;;
        'plaza loadgen --workers') words='' files=false ;;
        'plaza loadgen --image') words='' files=false ;;
        'plaza loadgen --context') words='' files=false ;;
        'plaza loadgen --namespace') words='' files=false ;;
        'plaza loadgen --worker-cpu') words='' files=false ;;
        'plaza loadgen --worker-memory') words='' files=false ;;
        'plaza loadgen --pod-template') words='' files=true ;;
        'plaza loadgen --start-in') words='' files=false ;;
        'plaza loadgen #'*) words='' files=false ;;
        'plaza serve --host') words='' files=false ;;
        'plaza serve --port') words='' files=false ;;
        'plaza serve --world') words=$_plaza_words_3 files=true ;;
        'plaza serve --classpath') words='' files=true ;;
        'plaza serve --entities') words='' files=false ;;
        'plaza serve --tick-rate') words='' files=false ;;
        'plaza serve --radius') words='' files=false ;;
        'plaza serve --columns') words='' files=false ;;
        'plaza serve --frame-rate') words='' files=false ;;
        'plaza serve --unit') words='' files=false ;;
        'plaza serve --seed') words='' files=false ;;
        'plaza serve -o' | 'plaza serve --option') words=$_plaza_words_4 files=false ;;
        'plaza serve --config') words='' files=true ;;
        'plaza serve --duration') words='' files=false ;;
        'plaza serve --token-file') words='' files=true ;;
        'plaza serve --capture') words='' files=true ;;
        'plaza serve --capture-sample') words='' files=false ;;
        'plaza serve --tls-cert') words='' files=true ;;
        'plaza serve --tls-key') words='' files=true ;;
        'plaza serve --allow-origin') words='' files=false ;;
        'plaza simulate --clients') words='' files=false ;;
        'plaza simulate --arrival-rate') words='' files=false ;;
        'plaza simulate --stay') words='' files=false ;;
        'plaza simulate --duration') words='' files=false ;;
        'plaza simulate --ramp') words='' files=false ;;
        'plaza simulate --transport') words=$_plaza_words_0 files=false ;;
        'plaza simulate --mix') words='' files=false ;;
        'plaza simulate --loss') words='' files=false ;;
        'plaza simulate --latency') words='' files=false ;;
        'plaza simulate --jitter') words='' files=false ;;
        'plaza simulate --reorder') words='' files=false ;;
        'plaza simulate --duplicate') words='' files=false ;;
        'plaza simulate --bandwidth') words='' files=false ;;
        'plaza simulate --command-rate') words='' files=false ;;
        'plaza simulate --tokens') words='' files=true ;;
        'plaza simulate --bot') words='' files=true ;;
        'plaza simulate --data') words='' files=true ;;
        'plaza simulate --protocol') words=$_plaza_words_1 files=true ;;
        'plaza simulate --wire') words=$_plaza_words_2 files=false ;;
        'plaza simulate --room') words='' files=false ;;
        'plaza simulate --subprotocol') words='' files=false ;;
        'plaza simulate --compression') words='' files=false ;;
        'plaza simulate --max-message') words='' files=false ;;
        'plaza simulate --scenario') words='' files=true ;;
        'plaza simulate --world') words=$_plaza_words_3 files=true ;;
        'plaza simulate --classpath') words='' files=true ;;
        'plaza simulate --entities') words='' files=false ;;
        'plaza simulate --tick-rate') words='' files=false ;;
        'plaza simulate --radius') words='' files=false ;;
        'plaza simulate --columns') words='' files=false ;;
        'plaza simulate --frame-rate') words='' files=false ;;
        'plaza simulate --unit') words='' files=false ;;
        'plaza simulate --seed') words='' files=false ;;
        'plaza simulate -o' | 'plaza simulate --option') words=$_plaza_words_4 files=false ;;
        'plaza simulate --config') words='' files=true ;;
        'plaza simulate --out') words='' files=true ;;
        'plaza simulate --threshold') words='' files=false ;;
        'plaza simulate --capture') words='' files=true ;;
        'plaza simulate --capture-sample') words='' files=false ;;
        'plaza replay --playout-delay') words='' files=false ;;
        'plaza replay --max-queued') words='' files=false ;;
        'plaza replay --lost-ahead') words='' files=false ;;
        'plaza replay --to') words='' files=false ;;
        'plaza replay --speed') words='' files=false ;;
        'plaza replay --token-file') words='' files=true ;;
        'plaza replay --tokens') words='' files=true ;;
        'plaza replay -H' | 'plaza replay --header') words='' files=false ;;
        'plaza replay --header-file') words='' files=true ;;
        'plaza replay --ca-cert') words='' files=true ;;
        'plaza replay --world') words=$_plaza_words_3 files=true ;;
        'plaza replay --classpath') words='' files=true ;;
        'plaza replay --entities') words='' files=false ;;
        'plaza replay --tick-rate') words='' files=false ;;
        'plaza replay --radius') words='' files=false ;;
        'plaza replay --columns') words='' files=false ;;
        'plaza replay --frame-rate') words='' files=false ;;
        'plaza replay --unit') words='' files=false ;;
        'plaza replay --seed') words='' files=false ;;
        'plaza replay -o' | 'plaza replay --option') words=$_plaza_words_4 files=false ;;
        'plaza replay --config') words='' files=true ;;
        'plaza replay --out') words='' files=true ;;
        'plaza replay --threshold') words='' files=false ;;
        'plaza replay --capture') words='' files=true ;;
        'plaza replay --capture-sample') words='' files=false ;;
        'plaza replay #0') words='' files=true ;;
        'plaza diff --by') words=$_plaza_words_5 files=false ;;
        'plaza diff #0') words='' files=true ;;
        'plaza diff #1') words='' files=true ;;
        'plaza capture info #0') words='' files=true ;;
        'plaza capture dump --client') words='' files=false ;;
        'plaza capture dump --entity') words='' files=false ;;
        'plaza capture dump --kind') words=$_plaza_words_6 files=false ;;
        'plaza capture dump --from') words='' files=false ;;
        'plaza capture dump --to') words='' files=false ;;
        'plaza capture dump #0') words='' files=true ;;
        'plaza capture verify #0') words='' files=true ;;
        'plaza measure --metric') words='' files=false ;;
        'plaza measure --budget') words='' files=false ;;
        'plaza measure --margin') words='' files=false ;;
        'plaza measure --clients') words='' files=false ;;
        'plaza measure --arrival-rate') words='' files=false ;;
        'plaza measure --stay') words='' files=false ;;
        'plaza measure --duration') words='' files=false ;;
        'plaza measure --ramp') words='' files=false ;;
        'plaza measure --transport') words=$_plaza_words_0 files=false ;;
        'plaza measure --mix') words='' files=false ;;
        'plaza measure --loss') words='' files=false ;;
        'plaza measure --latency') words='' files=false ;;
        'plaza measure --jitter') words='' files=false ;;
        'plaza measure --reorder') words='' files=false ;;
        'plaza measure --duplicate') words='' files=false ;;
        'plaza measure --bandwidth') words='' files=false ;;
        'plaza measure --command-rate') words='' files=false ;;
        'plaza measure --tokens') words='' files=true ;;
        'plaza measure --bot') words='' files=true ;;
        'plaza measure --data') words='' files=true ;;
        'plaza measure --protocol') words=$_plaza_words_1 files=true ;;
        'plaza measure --wire') words=$_plaza_words_2 files=false ;;
        'plaza measure --room') words='' files=false ;;
        'plaza measure --subprotocol') words='' files=false ;;
        'plaza measure --compression') words='' files=false ;;
        'plaza measure --max-message') words='' files=false ;;
        'plaza measure --scenario') words='' files=true ;;
        'plaza measure --world') words=$_plaza_words_3 files=true ;;
        'plaza measure --classpath') words='' files=true ;;
        'plaza measure --entities') words='' files=false ;;
        'plaza measure --tick-rate') words='' files=false ;;
        'plaza measure --radius') words='' files=false ;;
        'plaza measure --columns') words='' files=false ;;
        'plaza measure --frame-rate') words='' files=false ;;
        'plaza measure --unit') words='' files=false ;;
        'plaza measure --seed') words='' files=false ;;
        'plaza measure -o' | 'plaza measure --option') words=$_plaza_words_4 files=false ;;
        'plaza measure --config') words='' files=true ;;
        'plaza measure --out') words='' files=true ;;
        'plaza measure --threshold') words='' files=false ;;
        'plaza measure #0') words=$_plaza_words_7 files=false ;;
        'plaza capacity --max-clients') words='' files=false ;;
        'plaza capacity --precision') words='' files=false ;;
        'plaza capacity -H' | 'plaza capacity --header') words='' files=false ;;
        'plaza capacity --header-file') words='' files=true ;;
        'plaza capacity --ca-cert') words='' files=true ;;
        'plaza capacity --clients') words='' files=false ;;
        'plaza capacity --arrival-rate') words='' files=false ;;
        'plaza capacity --stay') words='' files=false ;;
        'plaza capacity --duration') words='' files=false ;;
        'plaza capacity --ramp') words='' files=false ;;
        'plaza capacity --transport') words=$_plaza_words_0 files=false ;;
        'plaza capacity --mix') words='' files=false ;;
        'plaza capacity --loss') words='' files=false ;;
        'plaza capacity --latency') words='' files=false ;;
        'plaza capacity --jitter') words='' files=false ;;
        'plaza capacity --reorder') words='' files=false ;;
        'plaza capacity --duplicate') words='' files=false ;;
        'plaza capacity --bandwidth') words='' files=false ;;
        'plaza capacity --command-rate') words='' files=false ;;
        'plaza capacity --tokens') words='' files=true ;;
        'plaza capacity --bot') words='' files=true ;;
        'plaza capacity --data') words='' files=true ;;
        'plaza capacity --protocol') words=$_plaza_words_1 files=true ;;
        'plaza capacity --wire') words=$_plaza_words_2 files=false ;;
        'plaza capacity --room') words='' files=false ;;
        'plaza capacity --subprotocol') words='' files=false ;;
        'plaza capacity --compression') words='' files=false ;;
        'plaza capacity --max-message') words='' files=false ;;
        'plaza capacity --scenario') words='' files=true ;;
        'plaza capacity --source-address') words='' files=false ;;
        'plaza capacity --token-file') words='' files=true ;;
        'plaza capacity --world') words=$_plaza_words_3 files=true ;;
        'plaza capacity --classpath') words='' files=true ;;
        'plaza capacity --entities') words='' files=false ;;
        'plaza capacity --tick-rate') words='' files=false ;;
        'plaza capacity --radius') words='' files=false ;;
        'plaza capacity --columns') words='' files=false ;;
        'plaza capacity --frame-rate') words='' files=false ;;
        'plaza capacity --unit') words='' files=false ;;
        'plaza capacity --seed') words='' files=false ;;
        'plaza capacity -o' | 'plaza capacity --option') words=$_plaza_words_4 files=false ;;
        'plaza capacity --config') words='' files=true ;;
        'plaza capacity --out') words='' files=true ;;
        'plaza capacity --threshold') words='' files=false ;;
        'plaza capacity #0') words='' files=false ;;
        'plaza report --out') words='' files=true ;;
        'plaza report --threshold') words='' files=false ;;
        'plaza report #'*) words='' files=true ;;
        'plaza compare --tolerance') words='' files=false ;;
        'plaza compare --out') words='' files=true ;;
        'plaza compare --threshold') words='' files=false ;;
        'plaza compare #0') words='' files=true ;;
        'plaza compare #1') words='' files=true ;;
        'plaza options #0') words=$_plaza_words_8 files=false ;;
        'plaza shell --token-file') words='' files=true ;;
        'plaza shell --tokens') words='' files=true ;;
        'plaza shell --scenario') words='' files=true ;;
        'plaza shell --bot') words='' files=true ;;
        'plaza shell --data') words='' files=true ;;
        'plaza shell --protocol') words=$_plaza_words_1 files=true ;;
        'plaza shell --wire') words=$_plaza_words_2 files=false ;;
        'plaza shell --room') words='' files=false ;;
        'plaza shell --subprotocol') words='' files=false ;;
        'plaza shell --compression') words='' files=false ;;
        'plaza shell --max-message') words='' files=false ;;
        'plaza shell --classpath') words='' files=true ;;
        'plaza shell -H' | 'plaza shell --header') words='' files=false ;;
        'plaza shell --header-file') words='' files=true ;;
        'plaza shell --ca-cert') words='' files=true ;;
        'plaza shell #0') words='' files=false ;;
        'plaza completions #0') words=$_plaza_words_9 files=false ;;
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
