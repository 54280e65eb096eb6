//! Everything that one of the other tools has to offer.
