# Completes plaza in fish. Printed by 'plaza completions fish'.

# Whether the cursor is in the given command and, if a position is given, at that argument.
function _plaza_at --argument-names wanted_command wanted_position
    set -l command plaza
    set -l position 0
    set -l is_value false
    for word in (commandline -opc)[2..]
        if $is_value
            set is_value false
        else if string match -q -- '-*' $word
            contains -- $word $_plaza_value_flags; and set is_value true
        else if contains -- $command/$word $_plaza_commands
            set command $command/$word
        else
            set position (math $position + 1)
        end
    end
    test $command = $wanted_command; or return 1
    test -z "$wanted_position"; or test $position = "$wanted_position"
end

# Offers its arguments. Name=value waits until Name= is typed.
function _plaza_offer
    if commandline -ct | string replace -r -- '^--[^=]*=' '' | string match -q -- '*=*'
        string match -r -- '.*=.+' $argv
    else
        string match -rv -- '=.' $argv
    end
end

complete -c plaza -f
set -g _plaza_commands plaza plaza/report plaza/compare plaza/options plaza/completions
set -g _plaza_value_flags --out --threshold --tolerance
set -g _plaza_words_0 MaxSessions ObserversPerSession KnownEntitiesPerSession EnterBudgetPerFrame FrameBytes ClientMessageBytes IngressRingBytes IngressPoolBudgetBytes FramePoolBudgetBytes StatePoolBudgetBytes IdleBlockTicks CloseStalledAfter LagSkipRttAllowanceMs PingHz Recovery BaselineHistory OnStall CloseParkedAfter Workers CollapseBelowWorkUnits CellKeyedInterest InterestGroupCap DynamicFrameScheduling GateProjectionOnChanges GatherPrefetch MeasureInterestPhases IncrementalInterest SparseTopology SharedClusterBlocks VerifySharedRuns OwedSlotCarry OwedSliceMultiplier
set -g _plaza_words_1 bash zsh fish

complete -c plaza -n '_plaza_at plaza' -a report -d 'Show, convert or judge a saved report, or merge a run\'s shards.'
complete -c plaza -n '_plaza_at plaza' -a compare -d 'Set two reports side by side, and exit with 99 on a regression.'
complete -c plaza -n '_plaza_at plaza' -a options -d 'List the engine\'s options, or explain one.'
complete -c plaza -n '_plaza_at plaza' -a completions -d 'Print the script that makes Tab complete plaza in a shell.'
complete -c plaza -n '_plaza_at plaza' -s V -l version -d 'Show the version and exit.'
complete -c plaza -n '_plaza_at plaza' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/report' -l json -d 'Print one JSON document in place of the summary.'
complete -c plaza -n '_plaza_at plaza/report' -l out -r -F -d 'Also write the result as .json, .html, .hlog, .csv or .xml (JUnit).'
complete -c plaza -n '_plaza_at plaza/report' -l threshold -r -f -d 'Exit with 99 unless this holds, such as \'frame_latency.p99<50ms\' or \'hidden:rebuilds<=10\'.'
complete -c plaza -n '_plaza_at plaza/report' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/report' -F -d 'REPORT'

complete -c plaza -n '_plaza_at plaza/compare' -l tolerance -r -f -d 'How much worse a figure may get, as a share or as an amount such as 5ms.'
complete -c plaza -n '_plaza_at plaza/compare' -l json -d 'Print one JSON document in place of the summary.'
complete -c plaza -n '_plaza_at plaza/compare' -l out -r -F -d 'Also write the result as .json, .html, .hlog, .csv or .xml (JUnit).'
complete -c plaza -n '_plaza_at plaza/compare' -l threshold -r -f -d 'Exit with 99 unless this holds, such as \'frame_latency.p99<50ms\' or \'hidden:rebuilds<=10\'.'
complete -c plaza -n '_plaza_at plaza/compare' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/compare 0' -F -d 'BASE'
complete -c plaza -n '_plaza_at plaza/compare 1' -F -d 'CANDIDATE'

complete -c plaza -n '_plaza_at plaza/options' -l json -d 'Print one JSON document.'
complete -c plaza -n '_plaza_at plaza/options' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/options 0' -f -a '(_plaza_offer $_plaza_words_0)' -d 'NAME'

complete -c plaza -n '_plaza_at plaza/completions' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/completions 0' -f -a '(_plaza_offer $_plaza_words_1)' -d 'SHELL'
