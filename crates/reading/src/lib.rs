//! Text from web pages, documents and lists of claims.
