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
set -g _plaza_commands plaza plaza/loadgen plaza/serve plaza/simulate plaza/replay plaza/diff plaza/capture plaza/capture/info plaza/capture/dump plaza/capture/verify plaza/measure plaza/capacity plaza/report plaza/compare plaza/options plaza/shell plaza/completions
set -g _plaza_value_flags --clients --duration --ramp --transport --mix --loss --latency --jitter --reorder --duplicate --bandwidth --command-rate --tokens --scenario --token-file --ca-cert --world --classpath --entities --tick-rate --radius --seed -o --option --config --out --threshold --capture --capture-sample --shard --start-at --source-address --workers --image --context --namespace --worker-cpu --worker-memory --start-in --host --port --tls-cert --tls-key --allow-origin --playout-delay --max-queued --lost-ahead --to --speed --by --client --entity --kind --from --metric --budget --margin --max-clients --precision --tolerance
set -g _plaza_words_0 ws wss tcp udp
set -g _plaza_words_1 town crowd quiet
set -g _plaza_words_2 MaxSessions= ObserversPerSession= KnownEntitiesPerSession= EnterBudgetPerFrame= FrameBytes= ClientMessageBytes= IngressRingBytes= IngressPoolBudgetBytes= FramePoolBudgetBytes= StatePoolBudgetBytes= IdleBlockTicks= CloseStalledAfter= LagSkipRttAllowanceMs= PingHz= Recovery= Recovery=proven Recovery=ack Recovery=naive BaselineHistory= OnStall= OnStall=park OnStall=close CloseParkedAfter= Workers= CollapseBelowWorkUnits= CellKeyedInterest= CellKeyedInterest=on CellKeyedInterest=off InterestGroupCap= DynamicFrameScheduling= DynamicFrameScheduling=on DynamicFrameScheduling=off GateProjectionOnChanges= GateProjectionOnChanges=on GateProjectionOnChanges=off GatherPrefetch= GatherPrefetch=on GatherPrefetch=off MeasureInterestPhases= MeasureInterestPhases=on MeasureInterestPhases=off IncrementalInterest= IncrementalInterest=on IncrementalInterest=off SparseTopology= SparseTopology=on SparseTopology=off SharedClusterBlocks= SharedClusterBlocks=on SharedClusterBlocks=off VerifySharedRuns= VerifySharedRuns=on VerifySharedRuns=off OwedSlotCarry= OwedSlotCarry=on OwedSlotCarry=off OwedSliceMultiplier=
set -g _plaza_words_3 state bytes
set -g _plaza_words_4 unreadable hello welcome frame input pong probe probe_reply close leave enter update client join depart dismiss connected disconnected timeout command pause wake pace hang_up corrupt note label
set -g _plaza_words_5 MaxSessions ObserversPerSession KnownEntitiesPerSession EnterBudgetPerFrame FrameBytes ClientMessageBytes IngressRingBytes IngressPoolBudgetBytes FramePoolBudgetBytes StatePoolBudgetBytes IdleBlockTicks CloseStalledAfter LagSkipRttAllowanceMs PingHz Recovery Recovery=proven Recovery=ack Recovery=naive BaselineHistory OnStall OnStall=park OnStall=close CloseParkedAfter Workers CollapseBelowWorkUnits CellKeyedInterest CellKeyedInterest=on CellKeyedInterest=off InterestGroupCap DynamicFrameScheduling DynamicFrameScheduling=on DynamicFrameScheduling=off GateProjectionOnChanges GateProjectionOnChanges=on GateProjectionOnChanges=off GatherPrefetch GatherPrefetch=on GatherPrefetch=off MeasureInterestPhases MeasureInterestPhases=on MeasureInterestPhases=off IncrementalInterest IncrementalInterest=on IncrementalInterest=off SparseTopology SparseTopology=on SparseTopology=off SharedClusterBlocks SharedClusterBlocks=on SharedClusterBlocks=off VerifySharedRuns VerifySharedRuns=on VerifySharedRuns=off OwedSlotCarry OwedSlotCarry=on OwedSlotCarry=off OwedSliceMultiplier
set -g _plaza_words_6 MaxSessions ObserversPerSession KnownEntitiesPerSession EnterBudgetPerFrame FrameBytes ClientMessageBytes IngressRingBytes IngressPoolBudgetBytes FramePoolBudgetBytes StatePoolBudgetBytes IdleBlockTicks CloseStalledAfter LagSkipRttAllowanceMs PingHz Recovery BaselineHistory OnStall CloseParkedAfter Workers CollapseBelowWorkUnits CellKeyedInterest InterestGroupCap DynamicFrameScheduling GateProjectionOnChanges GatherPrefetch MeasureInterestPhases IncrementalInterest SparseTopology SharedClusterBlocks VerifySharedRuns OwedSlotCarry OwedSliceMultiplier
set -g _plaza_words_7 bash zsh fish

complete -c plaza -n '_plaza_at plaza' -a loadgen -d 'Load a server with verifying clients.'
complete -c plaza -n '_plaza_at plaza' -a serve -d 'Serve a world over WebSocket, TCP, UDP and HTTP, all on one port.'
complete -c plaza -n '_plaza_at plaza' -a simulate -d 'Run a load test on a virtual clock and network, the same for each seed.'
complete -c plaza -n '_plaza_at plaza' -a replay -d 'Play a capture through the client, to a server, or through the engine.'
complete -c plaza -n '_plaza_at plaza' -a diff -d 'Find where the clients of two captures first saw something different.'
complete -c plaza -n '_plaza_at plaza' -a capture -d 'Describe, print or check a capture.'
complete -c plaza -n '_plaza_at plaza' -a measure -d 'Compare an option\'s values, and recommend one.'
complete -c plaza -n '_plaza_at plaza' -a capacity -d 'Find the most clients that meet the thresholds.'
complete -c plaza -n '_plaza_at plaza' -a report -d 'Show, convert or judge a saved report, or merge a run\'s shards.'
complete -c plaza -n '_plaza_at plaza' -a compare -d 'Set two reports side by side, and exit with 99 on a regression.'
complete -c plaza -n '_plaza_at plaza' -a options -d 'List the engine\'s options, or explain one.'
complete -c plaza -n '_plaza_at plaza' -a shell -d 'Run commands and steer live clients, at a prompt or from a script.'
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
complete -c plaza -n '_plaza_at plaza/loadgen' -l capture -r -F -d 'Record the run, for replay and diff.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l capture-sample -r -f -d 'Record only this share of the clients, such as 10%.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l shard -r -f -d 'Run only share I of N, counting from 0.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l start-at -r -f -d 'Start the ramp at this time, such as 2030-01-31T09:00:00Z.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l source-address -r -f -d 'Connect from this local address.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l kubernetes -d 'Run the clients as a Job, through kubectl, and merge its workers\' reports.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l workers -r -f -d 'The Job\'s pods, each running one shard.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l image -r -f -d 'The plaza image that the workers run.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l context -r -f -d 'The kubeconfig\'s context.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l namespace -r -f -d 'Where the Job goes.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l worker-cpu -r -f -d 'The CPU that each worker requests.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l worker-memory -r -f -d 'Each worker\'s memory.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l start-in -r -f -d 'The time that workers have to find a node and pull the image.'
complete -c plaza -n '_plaza_at plaza/loadgen' -l dry-run -d 'Print the manifests, without the tokens, and make nothing.'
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
complete -c plaza -n '_plaza_at plaza/serve' -l capture -r -F -d 'Record the run, for replay and diff.'
complete -c plaza -n '_plaza_at plaza/serve' -l capture-sample -r -f -d 'Record only this share of the clients, such as 10%.'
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
complete -c plaza -n '_plaza_at plaza/simulate' -l capture -r -F -d 'Record the run, for replay and diff.'
complete -c plaza -n '_plaza_at plaza/simulate' -l capture-sample -r -f -d 'Record only this share of the clients, such as 10%.'
complete -c plaza -n '_plaza_at plaza/simulate' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/replay' -l playout-delay -r -f -d 'Play each frame this long after its fastest arrival.'
complete -c plaza -n '_plaza_at plaza/replay' -l max-queued -r -f -d 'Lose the timeline when more frames than this wait.'
complete -c plaza -n '_plaza_at plaza/replay' -l lost-ahead -r -f -d 'Lose the timeline when a frame is this far ahead.'
complete -c plaza -n '_plaza_at plaza/replay' -l to -r -f -d 'Send the recorded joins, commands and pauses to this server.'
complete -c plaza -n '_plaza_at plaza/replay' -l speed -r -f -d 'With --to, go this many times as fast.'
complete -c plaza -n '_plaza_at plaza/replay' -l token-file -r -F -d 'Read the server\'s access token from this file, in place of PLAZA_TOKEN.'
complete -c plaza -n '_plaza_at plaza/replay' -l ca-cert -r -F -d 'For wss://, trust the certificates in this PEM file, and no others.'
complete -c plaza -n '_plaza_at plaza/replay' -l engine -d 'Run the recorded world, seed and inputs through this engine.'
complete -c plaza -n '_plaza_at plaza/replay' -l world -r -F -a '(_plaza_offer $_plaza_words_1)' -d 'The world to serve: town (the default), crowd, quiet, a file of trajectories, or class:NAME.'
complete -c plaza -n '_plaza_at plaza/replay' -l classpath -r -F -d 'Jars and folders that hold a class:NAME world, separated as for java -cp.'
complete -c plaza -n '_plaza_at plaza/replay' -l entities -r -f -d 'Entities in the world.'
complete -c plaza -n '_plaza_at plaza/replay' -l tick-rate -r -f -d 'Ticks a second.'
complete -c plaza -n '_plaza_at plaza/replay' -l radius -r -f -d 'How far a client sees.'
complete -c plaza -n '_plaza_at plaza/replay' -l seed -r -f -d 'The seed of every random choice.'
complete -c plaza -n '_plaza_at plaza/replay' -s o -l option -r -f -a '(_plaza_offer $_plaza_words_2)' -d 'Set an engine option.'
complete -c plaza -n '_plaza_at plaza/replay' -l config -r -F -d 'Read the server\'s settings from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/replay' -l json -d 'Print one JSON document in place of the summary.'
complete -c plaza -n '_plaza_at plaza/replay' -l out -r -F -d 'Also write the result as .json, .html, .hlog, .csv or .xml (JUnit).'
complete -c plaza -n '_plaza_at plaza/replay' -l threshold -r -f -d 'Exit with 99 unless this holds, such as \'frame_latency.p99<50ms\' or \'hidden:rebuilds<=10\'.'
complete -c plaza -n '_plaza_at plaza/replay' -l capture -r -F -d 'Record the run, for replay and diff.'
complete -c plaza -n '_plaza_at plaza/replay' -l capture-sample -r -f -d 'Record only this share of the clients, such as 10%.'
complete -c plaza -n '_plaza_at plaza/replay' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/replay 0' -F -d 'CAPTURE'

complete -c plaza -n '_plaza_at plaza/diff' -l by -r -f -a '(_plaza_offer $_plaza_words_3)' -d 'Compare each client\'s mirror at each tick (state, the default), or its frames (bytes).'
complete -c plaza -n '_plaza_at plaza/diff' -s q -l brief -d 'Say only whether they differ.'
complete -c plaza -n '_plaza_at plaza/diff' -l json -d 'Print one JSON document, even when they are the same.'
complete -c plaza -n '_plaza_at plaza/diff' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/diff 0' -F -d 'A'
complete -c plaza -n '_plaza_at plaza/diff 1' -F -d 'B'

complete -c plaza -n '_plaza_at plaza/capture' -a info -d 'Say what a capture holds, and whether it is complete.'
complete -c plaza -n '_plaza_at plaza/capture' -a dump -d 'Print a capture, one decoded event a line.'
complete -c plaza -n '_plaza_at plaza/capture' -a verify -d 'Check a capture\'s checksums, and the digests of every frame that was applied.'
complete -c plaza -n '_plaza_at plaza/capture' -s h -l help -d 'Show this help and exit.'

complete -c plaza -n '_plaza_at plaza/capture/info' -l json -d 'Print one JSON document.'
complete -c plaza -n '_plaza_at plaza/capture/info' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/capture/info 0' -F -d 'FILE'

complete -c plaza -n '_plaza_at plaza/capture/dump' -l json -d 'Print a JSON object on each line.'
complete -c plaza -n '_plaza_at plaza/capture/dump' -l client -r -f -d 'Only the clients with these numbers.'
complete -c plaza -n '_plaza_at plaza/capture/dump' -l entity -r -f -d 'Only the enters, updates and leaves of the entities with these indexes.'
complete -c plaza -n '_plaza_at plaza/capture/dump' -l kind -r -f -a '(_plaza_offer $_plaza_words_4)' -d 'Only these kinds of line: unreadable, hello, welcome, frame, input, pong, probe, probe_reply, close, leave, enter, update, client, join, depart, dismiss, connected, disconnected, timeout, command, pause, wake, pace, hang_up, corrupt, note, label.'
complete -c plaza -n '_plaza_at plaza/capture/dump' -l records -d 'Also print every enter, update and leave within each frame.'
complete -c plaza -n '_plaza_at plaza/capture/dump' -l from -r -f -d 'Only from this time in the run.'
complete -c plaza -n '_plaza_at plaza/capture/dump' -l to -r -f -d 'Only up to this time in the run.'
complete -c plaza -n '_plaza_at plaza/capture/dump' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/capture/dump 0' -F -d 'FILE'

complete -c plaza -n '_plaza_at plaza/capture/verify' -l json -d 'Print one JSON document.'
complete -c plaza -n '_plaza_at plaza/capture/verify' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/capture/verify 0' -F -d 'FILE'

complete -c plaza -n '_plaza_at plaza/measure' -l metric -r -f -d 'What to rank the values by: tick_time (the default) or cpu for a shape of the tick, and otherwise any figure that a threshold can name.'
complete -c plaza -n '_plaza_at plaza/measure' -l budget -r -f -d 'The most time to take.'
complete -c plaza -n '_plaza_at plaza/measure' -l margin -r -f -d 'The change that counts as no difference.'
complete -c plaza -n '_plaza_at plaza/measure' -l clients -r -f -d 'How many clients.'
complete -c plaza -n '_plaza_at plaza/measure' -l duration -r -f -d 'How long the load lasts after the ramp.'
complete -c plaza -n '_plaza_at plaza/measure' -l ramp -r -f -d 'The time over which clients connect.'
complete -c plaza -n '_plaza_at plaza/measure' -l transport -r -f -a '(_plaza_offer $_plaza_words_0)' -d 'ws (the default), tcp or udp.'
complete -c plaza -n '_plaza_at plaza/measure' -l mix -r -f -d 'The cohorts and their shares, from healthy (the default), hidden, slow, wedged, lossy, churn, teleport and drift.'
complete -c plaza -n '_plaza_at plaza/measure' -l loss -r -f -d 'Loss on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/measure' -l latency -r -f -d 'Delay on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/measure' -l jitter -r -f -d 'The most by which that delay varies, either way.'
complete -c plaza -n '_plaza_at plaza/measure' -l reorder -r -f -d 'Datagrams that are held back behind later ones (UDP).'
complete -c plaza -n '_plaza_at plaza/measure' -l duplicate -r -f -d 'Datagrams that come twice (UDP).'
complete -c plaza -n '_plaza_at plaza/measure' -l bandwidth -r -f -d 'What every client\'s link carries in a second, each way.'
complete -c plaza -n '_plaza_at plaza/measure' -l command-rate -r -f -d 'Commands a second from each client.'
complete -c plaza -n '_plaza_at plaza/measure' -l tokens -r -F -d 'A login for each client, one a line, for the application to check.'
complete -c plaza -n '_plaza_at plaza/measure' -l scenario -r -F -d 'Read stages, cohorts, commands and thresholds from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/measure' -l world -r -F -a '(_plaza_offer $_plaza_words_1)' -d 'The world to serve: town (the default), crowd, quiet, a file of trajectories, or class:NAME.'
complete -c plaza -n '_plaza_at plaza/measure' -l classpath -r -F -d 'Jars and folders that hold a class:NAME world, separated as for java -cp.'
complete -c plaza -n '_plaza_at plaza/measure' -l entities -r -f -d 'Entities in the world.'
complete -c plaza -n '_plaza_at plaza/measure' -l tick-rate -r -f -d 'Ticks a second.'
complete -c plaza -n '_plaza_at plaza/measure' -l radius -r -f -d 'How far a client sees.'
complete -c plaza -n '_plaza_at plaza/measure' -l seed -r -f -d 'The seed of every random choice.'
complete -c plaza -n '_plaza_at plaza/measure' -s o -l option -r -f -a '(_plaza_offer $_plaza_words_2)' -d 'Set an engine option.'
complete -c plaza -n '_plaza_at plaza/measure' -l config -r -F -d 'Read the server\'s settings from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/measure' -l threshold -r -f -d 'What a run must meet, such as \'frame_latency.p99<50ms\'.'
complete -c plaza -n '_plaza_at plaza/measure' -l json -d 'Print one JSON document in place of the summary.'
complete -c plaza -n '_plaza_at plaza/measure' -l out -r -F -d 'Also write the result as .json, .html or .csv.'
complete -c plaza -n '_plaza_at plaza/measure' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/measure 0' -f -a '(_plaza_offer $_plaza_words_5)' -d 'OPTION[=V1,V2,...]'

complete -c plaza -n '_plaza_at plaza/capacity' -l max-clients -r -f -d 'The most clients to try.'
complete -c plaza -n '_plaza_at plaza/capacity' -l precision -r -f -d 'Stop when a count that fails is this near to one that passes.'
complete -c plaza -n '_plaza_at plaza/capacity' -l ca-cert -r -F -d 'For wss://, trust the certificates in this PEM file, and no others.'
complete -c plaza -n '_plaza_at plaza/capacity' -l clients -r -f -d 'How many clients.'
complete -c plaza -n '_plaza_at plaza/capacity' -l duration -r -f -d 'How long the load lasts after the ramp.'
complete -c plaza -n '_plaza_at plaza/capacity' -l ramp -r -f -d 'The time over which clients connect.'
complete -c plaza -n '_plaza_at plaza/capacity' -l transport -r -f -a '(_plaza_offer $_plaza_words_0)' -d 'ws (the default), tcp or udp.'
complete -c plaza -n '_plaza_at plaza/capacity' -l mix -r -f -d 'The cohorts and their shares, from healthy (the default), hidden, slow, wedged, lossy, churn, teleport and drift.'
complete -c plaza -n '_plaza_at plaza/capacity' -l loss -r -f -d 'Loss on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/capacity' -l latency -r -f -d 'Delay on every client\'s link, each way.'
complete -c plaza -n '_plaza_at plaza/capacity' -l jitter -r -f -d 'The most by which that delay varies, either way.'
complete -c plaza -n '_plaza_at plaza/capacity' -l reorder -r -f -d 'Datagrams that are held back behind later ones (UDP).'
complete -c plaza -n '_plaza_at plaza/capacity' -l duplicate -r -f -d 'Datagrams that come twice (UDP).'
complete -c plaza -n '_plaza_at plaza/capacity' -l bandwidth -r -f -d 'What every client\'s link carries in a second, each way.'
complete -c plaza -n '_plaza_at plaza/capacity' -l command-rate -r -f -d 'Commands a second from each client.'
complete -c plaza -n '_plaza_at plaza/capacity' -l tokens -r -F -d 'A login for each client, one a line, for the application to check.'
complete -c plaza -n '_plaza_at plaza/capacity' -l scenario -r -F -d 'Read stages, cohorts, commands and thresholds from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/capacity' -l source-address -r -f -d 'Connect from this local address.'
complete -c plaza -n '_plaza_at plaza/capacity' -l token-file -r -F -d 'Read the server\'s access token from this file, in place of PLAZA_TOKEN.'
complete -c plaza -n '_plaza_at plaza/capacity' -l world -r -F -a '(_plaza_offer $_plaza_words_1)' -d 'The world to serve: town (the default), crowd, quiet, a file of trajectories, or class:NAME.'
complete -c plaza -n '_plaza_at plaza/capacity' -l classpath -r -F -d 'Jars and folders that hold a class:NAME world, separated as for java -cp.'
complete -c plaza -n '_plaza_at plaza/capacity' -l entities -r -f -d 'Entities in the world.'
complete -c plaza -n '_plaza_at plaza/capacity' -l tick-rate -r -f -d 'Ticks a second.'
complete -c plaza -n '_plaza_at plaza/capacity' -l radius -r -f -d 'How far a client sees.'
complete -c plaza -n '_plaza_at plaza/capacity' -l seed -r -f -d 'The seed of every random choice.'
complete -c plaza -n '_plaza_at plaza/capacity' -s o -l option -r -f -a '(_plaza_offer $_plaza_words_2)' -d 'Set an engine option.'
complete -c plaza -n '_plaza_at plaza/capacity' -l config -r -F -d 'Read the server\'s settings from YAML or JSON.'
complete -c plaza -n '_plaza_at plaza/capacity' -l threshold -r -f -d 'What a run must meet, such as \'frame_latency.p99<50ms\'.'
complete -c plaza -n '_plaza_at plaza/capacity' -l json -d 'Print one JSON document in place of the summary.'
complete -c plaza -n '_plaza_at plaza/capacity' -l out -r -F -d 'Also write the result as .json, .html or .csv.'
complete -c plaza -n '_plaza_at plaza/capacity' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/capacity 0' -f -d 'URL'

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
complete -c plaza -n '_plaza_at plaza/options 0' -f -a '(_plaza_offer $_plaza_words_6)' -d 'NAME'

complete -c plaza -n '_plaza_at plaza/shell' -l token-file -r -F -d 'Read the server\'s access token from this file, in place of PLAZA_TOKEN.'
complete -c plaza -n '_plaza_at plaza/shell' -l ca-cert -r -F -d 'For wss://, trust the certificates in this PEM file, and no others.'
complete -c plaza -n '_plaza_at plaza/shell' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/shell 0' -f -d 'URL'

complete -c plaza -n '_plaza_at plaza/completions' -s h -l help -d 'Show this help and exit.'
complete -c plaza -n '_plaza_at plaza/completions 0' -f -a '(_plaza_offer $_plaza_words_7)' -d 'SHELL'
