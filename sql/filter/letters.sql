-- One row per attribute among $attributes, with its letter in the automaton's alphabet, from 1.
-- kind: table

select unnest($attributes::integer[]) as attribute, generate_subscripts($attributes::integer[], 1) as letter;
