//! What earlier releases stored opens in this one. Answers may have gained fields since, but none may differ.

mod fixtures;
mod format_1;
mod format_2;
