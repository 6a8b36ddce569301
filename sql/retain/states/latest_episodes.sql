-- One row per state of the paths: the last episode that had it. Episodes in one state score the same, and the
-- most recent wins.
-- kind: table

select max(cue_states.hi) as lo, max(cue_states.hi) as hi from cue_states
group by state;
