"""Every game that we offer. A test holds each entry to what OpenSpiel itself says."""

from turnhall_openspiel.table import capturing, chancy, counting, placing, secretive

ENTRIES = (
    *capturing.ENTRIES,
    *placing.ENTRIES,
    *counting.ENTRIES,
    *chancy.ENTRIES,
    *secretive.ENTRIES,
)
