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
# TABLES
