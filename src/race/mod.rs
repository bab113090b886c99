//! A card, a simulation or an import in; a timeline and standings out.
