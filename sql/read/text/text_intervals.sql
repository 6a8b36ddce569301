-- One row per interval of a text, with the number of its WME.
-- kind: table

select wme, first_episode, last_episode, 0 as lti
from recorded_rows
inner join text_triples
    on
        recorded_rows.parent = text_triples.parent and recorded_rows.attribute = text_triples.attribute
        and recorded_rows.value is not distinct from text_triples.value
        and recorded_rows.child is not distinct from text_triples.child;
