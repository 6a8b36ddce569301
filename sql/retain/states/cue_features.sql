-- One row per longest span of a feature: a WME on the paths, as far as a cue can tell it from another. JSoar's cues
-- tell LTIs apart, and Soar 9.6's do not: $marks says which. The subject is a number that spreads over 96 bits.
-- kind: table

with told as (
    select
        lo, hi,
        (
            if(subject in (select vertex from telling_vertices), subject, -1 - low_of(subject)),
            attribute,
            value,
            if(target in (select vertex from telling_vertices), target, -1 - low_of(target)),
            if($marks, lti, 0)
        ) as feature
    from taken_moves
),

spread as (
    select lo, hi, (md5_number(feature::varchar) >> 32)::hugeint as subject from told
)

select subject, lo, hi from merged('spread', 0);
