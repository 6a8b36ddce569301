-- One row per transition of $automaton, which follows the filters' paths. Every path starts in state 0.
-- kind: table

select
    unnest(
        $automaton::struct(state integer, letter integer, next_state integer, included boolean)[], recursive := true
    );
