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
set -g _plaza_commands plaza plaza/loadgen plaza/serve plaza/simulate plaza/replay plaza/diff plaza/capture plaza/measure plaza/capacity plaza/report plaza/compare plaza/options plaza/shell plaza/completions
set -g _plaza_value_flags --clients --duration --ramp --transport --mix --loss --latency --jitter --reorder --duplicate --bandwidth --command-rate --tokens --scenario --token-file --ca-cert --world --classpath --entities --tick-rate --radius --seed -o --option --config --out --threshold --host --port --tls-cert --tls-key --allow-origin --tolerance
set -g _plaza_words_0 ws wss tcp udp
set -g _plaza_words_1 town crowd quiet
set -g _plaza_words_2 MaxSessions= ObserversPerSession= KnownEntitiesPerSession= EnterBudgetPerFrame= FrameBytes= ClientMessageBytes= IngressRingBytes= IngressPoolBudgetBytes= FramePoolBudgetBytes= StatePoolBudgetBytes= IdleBlockTicks= CloseStalledAfter= LagSkipRttAllowanceMs= PingHz= Recovery= Recovery=proven Recovery=ack Recovery=naive BaselineHistory= OnStall= OnStall=park OnStall=close CloseParkedAfter= Workers= CollapseBelowWorkUnits= CellKeyedInterest= CellKeyedInterest=on CellKeyedInterest=off InterestGroupCap= DynamicFrameScheduling= DynamicFrameScheduling=on DynamicFrameScheduling=off GateProjectionOnChanges= GateProjectionOnChanges=on GateProjectionOnChanges=off GatherPrefetch= GatherPrefetch=on GatherPrefetch=off MeasureInterestPhases= MeasureInterestPhases=on MeasureInterestPhases=off IncrementalInterest= IncrementalInterest=on IncrementalInterest=off SparseTopology= SparseTopology=on SparseTopology=off SharedClusterBlocks= SharedClusterBlocks=on SharedClusterBlocks=off VerifySharedRuns= VerifySharedRuns=on VerifySharedRuns=off OwedSlotCarry= OwedSlotCarry=on OwedSlotCarry=off OwedSliceMultiplier=
set -g _plaza_words_3 MaxSessions ObserversPerSession KnownEntitiesPerSession EnterBudgetPerFrame FrameBytes ClientMessageBytes IngressRingBytes IngressPoolBudgetBytes FramePoolBudgetBytes StatePoolBudgetBytes IdleBlockTicks CloseStalledAfter LagSkipRttAllowanceMs PingHz Recovery BaselineHistory OnStall CloseParkedAfter Workers CollapseBelowWorkUnits CellKeyedInterest InterestGroupCap DynamicFrameScheduling GateProjectionOnChanges GatherPrefetch MeasureInterestPhases IncrementalInterest SparseTopology SharedClusterBlocks VerifySharedRuns OwedSlotCarry OwedSliceMultiplier
set -g _plaza_words_4 bash zsh fish

complete -c plaza -n '_plaza_at plaza' -a loadgen -d 'Load a server with verifying clients.'
complete -c plaza -n '_plaza_at plaza' -a serve -d 'Serve a world over WebSocket, TCP, UDP and HTTP, all on one port.'
complete -c plaza -n '_plaza_at plaza' -a simulate -d 'Run a load test on a virtual clock and network, the same for each seed.'
complete -c plaza -n '_plaza_at plaza' -a replay -d 'Not available yet.'
complete -c plaza -n '_plaza_at plaza' -a diff -d 'Not available yet.'
complete -c plaza -n '_plaza_at plaza' -a capture -d 'Not available yet.'
complete -c plaza -n '_plaza_at plaza' -a measure -d 'Not available yet.'
complete -c plaza -n '_plaza_at plaza' -a capacity -d 'Not available yet.'
complete -c plaza -n '_plaza_at plaza' -a report -d 'Show, convert or judge a saved report, or merge a run\'s shards.'
complete -c plaza -n '_plaza_at plaza' -a compare -d 'Set two reports side by side, and exit with 99 on a regression.'
complete -c plaza -n '_plaza_at plaza' -a options -d 'List the engine\'s options, or explain one.'
complete -c plaza -n '_plaza_at plaza' -a shell -d 'Not available yet.'
complete -c plaza -n '_plaza_at plaza' -a completions -d 'Print the script that makes Tab complete plaza in a shell.'
complete -c plaza -n '_plaza_at plaza' -s V -l version -d 'Show the version and exit.'
complete -c plaza -n '_plaza_at plaza' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/loadgen' -l clients -r -f -d 'How many clients.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l duration -r -f -d 'How long the load lasts after the ramp.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l ramp -r -f -d 'The time over which clients connect.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l transport -r -f -a '(_plaza_offer $_plaza_words_0)' -d 'ws (the default), tcp or udp.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l mix -r -f -d 'The cohorts and their shares, from healthy (the default), hidden, slow, wedged, lossy, churn, teleport and drift.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l loss -r -f -d 'Loss on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l latency -r -f -d 'Delay on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l jitter -r -f -d 'The most by which that delay varies, either way.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l reorder -r -f -d 'Datagrams that are held back behind later ones (UDP).'
complete -c plaza -n '_plaza_at plaza/loadgen' -l duplicate -r -f -d 'Datagrams that come twice (UDP).'
complete -c plaza -n '_plaza_at plaza/loadgen' -l bandwidth -r -f -d 'What every client\'s link carries in a second, each way.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l command-rate -r -f -d 'Commands a second from each client.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l tokens -r -F -d 'A login for each client, one a line, for the application to check.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l scenario -r -F -d 'Read stages, cohorts, commands and thresholds from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l token-file -r -F -d 'Read the server\'s access token from this file, in place of PLAZA_TOKEN.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l ca-cert -r -F -d 'For wss://, trust the certificates in this PEM file, and no others.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l world -r -F -a '(_plaza_offer $_plaza_words_1)' -d 'The world to serve: town (the default), crowd, quiet, a file of trajectories, or class:NAME.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l classpath -r -F -d 'Jars and folders that hold a class:NAME world, separated as for java -cp.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l entities -r -f -d 'Entities in the world.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l tick-rate -r -f -d 'Ticks a second.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l radius -r -f -d 'How far a client sees.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l seed -r -f -d 'The seed of every random choice.'
complete -c plaza -n '_plaza_at plaza/loadgen' -s o -l option -r -f -a '(_plaza_offer $_plaza_words_2)' -d 'Set an engine option.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l config -r -F -d 'Read the server\'s settings from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l json -d 'Print one JSON document in place of the summary.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l out -r -F -d 'Also write the result as .json, .html, .hlog, .csv or .xml (JUnit).'
complete -c plaza -n '_plaza_at plaza/loadgen' -l threshold -r -f -d 'Exit with 99 unless this holds, such as \'frame_latency.p99<50ms\' or \'hidden:rebuilds<=10\'.'
complete -c plaza -n '_plaza_at plaza/loadgen' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/loadgen' -f -d 'URL'

complete -c plaza -n '_plaza_at plaza/serve' -l host -r -f -d 'The address to listen on.'
complete -c plaza -n '_plaza_at plaza/serve' -l port -r -f -d 'The port for every transport; 0 picks a free one.'
complete -c plaza -n '_plaza_at plaza/serve' -l world -r -F -a '(_plaza_offer $_plaza_words_1)' -d 'The world to serve: town (the default), crowd, quiet, a file of trajectories, or class:NAME.'
complete -c plaza -n '_plaza_at plaza/serve' -l classpath -r -F -d 'Jars and folders that hold a class:NAME world, separated as for java -cp.'
complete -c plaza -n '_plaza_at plaza/serve' -l entities -r -f -d 'Entities in the world.'
complete -c plaza -n '_plaza_at plaza/serve' -l tick-rate -r -f -d 'Ticks a second.'
complete -c plaza -n '_plaza_at plaza/serve' -l radius -r -f -d 'How far a client sees.'
complete -c plaza -n '_plaza_at plaza/serve' -l seed -r -f -d 'The seed of every random choice.'
complete -c plaza -n '_plaza_at plaza/serve' -s o -l option -r -f -a '(_plaza_offer $_plaza_words_2)' -d 'Set an engine option.'
complete -c plaza -n '_plaza_at plaza/serve' -l config -r -F -d 'Read the server\'s settings from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/serve' -l duration -r -f -d 'Stop after this long.'
complete -c plaza -n '_plaza_at plaza/serve' -l token-file -r -F -d 'Read the server\'s access token from this file, in place of PLAZA_TOKEN.'
complete -c plaza -n '_plaza_at plaza/serve' -l tls-cert -r -F -d 'Also serve wss:// and https://, with this PEM certificate chain.'
complete -c plaza -n '_plaza_at plaza/serve' -l tls-key -r -F -d 'The certificate\'s private key, as PEM in PKCS#8.'
complete -c plaza -n '_plaza_at plaza/serve' -l allow-origin -r -f -d 'Let browser pages of this other origin connect, or of any with \'*\'.'
complete -c plaza -n '_plaza_at plaza/serve' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/simulate' -l clients -r -f -d 'How many clients.'
complete -c plaza -n '_plaza_at plaza/simulate' -l duration -r -f -d 'How long the load lasts after the ramp.'
complete -c plaza -n '_plaza_at plaza/simulate' -l ramp -r -f -d 'The time over which clients connect.'
complete -c plaza -n '_plaza_at plaza/simulate' -l transport -r -f -a '(_plaza_offer $_plaza_words_0)' -d 'ws (the default), tcp or udp.'
complete -c plaza -n '_plaza_at plaza/simulate' -l mix -r -f -d 'The cohorts and their shares, from healthy (the default), hidden, slow, wedged, lossy, churn, teleport and drift.'
complete -c plaza -n '_plaza_at plaza/simulate' -l loss -r -f -d 'Loss on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/simulate' -l latency -r -f -d 'Delay on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/simulate' -l jitter -r -f -d 'The most by which that delay varies, either way.'
complete -c plaza -n '_plaza_at plaza/simulate' -l reorder -r -f -d 'Datagrams that are held back behind later ones (UDP).'
complete -c plaza -n '_plaza_at plaza/simulate' -l duplicate -r -f -d 'Datagrams that come twice (UDP).'
complete -c plaza -n '_plaza_at plaza/simulate' -l bandwidth -r -f -d 'What every client\'s link carries in a second, each way.'
complete -c plaza -n '_plaza_at plaza/simulate' -l command-rate -r -f -d 'Commands a second from each client.'
complete -c plaza -n '_plaza_at plaza/simulate' -l tokens -r -F -d 'A login for each client, one a line, for the application to check.'
complete -c plaza -n '_plaza_at plaza/simulate' -l scenario -r -F -d 'Read stages, cohorts, commands and thresholds from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/simulate' -l world -r -F -a '(_plaza_offer $_plaza_words_1)' -d 'The world to serve: town (the default), crowd, quiet, a file of trajectories, or class:NAME.'
complete -c plaza -n '_plaza_at plaza/simulate' -l classpath -r -F -d 'Jars and folders that hold a class:NAME world, separated as for java -cp.'
complete -c plaza -n '_plaza_at plaza/simulate' -l entities -r -f -d 'Entities in the world.'
complete -c plaza -n '_plaza_at plaza/simulate' -l tick-rate -r -f -d 'Ticks a second.'
complete -c plaza -n '_plaza_at plaza/simulate' -l radius -r -f -d 'How far a client sees.'
complete -c plaza -n '_plaza_at plaza/simulate' -l seed -r -f -d 'The seed of every random choice.'
complete -c plaza -n '_plaza_at plaza/simulate' -s o -l option -r -f -a '(_plaza_offer $_plaza_words_2)' -d 'Set an engine option.'
complete -c plaza -n '_plaza_at plaza/simulate' -l config -r -F -d 'Read the server\'s settings from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/simulate' -l json -d 'Print one JSON document in place of the summary.'
complete -c plaza -n '_plaza_at plaza/simulate' -l out -r -F -d 'Also write the result as .json, .html, .hlog, .csv or .xml (JUnit).'
complete -c plaza -n '_plaza_at plaza/simulate' -l threshold -r -f -d 'Exit with 99 unless this holds, such as \'frame_latency.p99<50ms\' or \'hidden:rebuilds<=10\'.'
complete -c plaza -n '_plaza_at plaza/simulate' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/replay' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/diff' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/capture' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/measure' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/capacity' -s h -l help -d 'Show this help and exit.'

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
complete -c plaza -n '_plaza_at plaza/options 0' -f -a '(_plaza_offer $_plaza_words_3)' -d 'NAME'

complete -c plaza -n '_plaza_at plaza/shell' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/completions' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/completions 0' -f -a '(_plaza_offer $_plaza_words_4)' -d 'SHELL'
