-- One row per WME of a text, with the numbers of its symbols.
-- kind: table

select wme, parent, attributes.symbol as attribute, constants.symbol as value, child
from text_triples
inner join text_words as attributes on text_triples.attribute = attributes.word
left join text_words as constants on text_triples.value = constants.word;
