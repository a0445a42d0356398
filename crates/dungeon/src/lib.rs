//! Blueprints, floors and the locked dungeons made from them.
