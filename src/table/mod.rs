//! A delimited file, as people save it, as rows with named columns.
