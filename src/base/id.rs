//! Numbers that name things, each kind with a type of its own so that two kinds cannot be mixed.

pub(crate) trait Id: Copy + Ord + std::fmt::Debug {
    /// Names nothing, and is beyond the end of every table.
    const NONE: Self;

    fn at(index: usize) -> Self;
    fn index(self) -> usize;

    #[inline]
    fn exists(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    fn if_any(self) -> Option<Self> {
        self.exists().then_some(self)
    }

    /// The first `count` of them.
    #[inline]
    fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self::at)
    }
}

/// Declares an `Id`, which can index a `Vec` or a slice.
macro_rules! id {
    ($(#[$doc:meta])* $visibility:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(pub u32);

        impl $crate::base::id::Id for $name {
            const NONE: Self = Self(u32::MAX);

            #[inline]
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        $crate::base::id::id!(@index $name, Vec<T>);
        $crate::base::id::id!(@index $name, [T]);
    };
    (@index $name:ident, $table:ty) => {
        impl<T> std::ops::Index<$name> for $table {
            type Output = T;

            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[id.0 as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for $table {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0 as usize]
            }
        }
    };
}

pub(crate) use id;
