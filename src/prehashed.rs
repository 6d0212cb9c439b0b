//! A large value that every position of a search carries, such as rules or a graph.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use hashbrown::DefaultHashBuilder;

/// Copying and hashing it take constant time, and so does comparing two for the second time.
#[derive(Debug)]
pub(crate) struct Prehashed<T>(Arc<HashedValue<T>>);

#[derive(Debug)]
struct HashedValue<T> {
    value: T,
    hash: u64,
    /// Values that have been found equal come to have the same number.
    class: AtomicU64,
}

impl<T: Hash> Prehashed<T> {
    pub fn new(value: T) -> Self {
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
        static NEXT_CLASS: AtomicU64 = AtomicU64::new(0);
        let class = NEXT_CLASS.fetch_add(1, Relaxed).into();
        Self(Arc::new(HashedValue { hash: HASHER.hash_one(&value), value, class }))
    }
}

impl<T> Prehashed<T> {
    /// Equal values have the same digest, within one process.
    pub fn digest(&self) -> u64 {
        self.0.hash
    }
}

impl<T> Clone for Prehashed<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Prehashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: Eq> PartialEq for Prehashed<T> {
    fn eq(&self, Self(other): &Self) -> bool {
        let (own_class, other_class) = (self.0.class.load(Relaxed), other.class.load(Relaxed));
        if own_class == other_class {
            return true;
        }
        let is_equal = self.0.hash == other.hash && self.0.value == other.value;
        if is_equal {
            self.0.class.fetch_min(other_class, Relaxed);
            other.class.fetch_min(own_class, Relaxed);
        }
        is_equal
    }
}

impl<T: Eq> Eq for Prehashed<T> {}

impl<T> Hash for Prehashed<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}
