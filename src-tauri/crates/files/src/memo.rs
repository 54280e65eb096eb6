//! The result of reading many files, used again while each of them is the very same.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::Disk;
use crate::disk::Look;

/// Enough for the states before and after a change, in the open project and in one other.
const MOST_KEPT: usize = 4;

struct Kept {
    /// The input and the result.
    pair: Box<dyn Any + Send + Sync>,
    looks: Vec<Look>,
}

/// The latest results of each piece of work, newest first.
#[derive(Default)]
pub struct Memo(Mutex<HashMap<TypeId, Vec<Arc<Kept>>>>);

impl Memo {
    /// What `work` gives for `input` on `disk`, which either way ends up having looked at all that this rests on.
    ///
    /// Each piece of work needs a type of input of its own. It must depend on its two arguments alone, so it may
    /// not go around the view to the real disk.
    pub fn get<I, T>(&self, disk: &Arc<Disk>, input: I, work: impl FnOnce(&Arc<Disk>, &I) -> T) -> T
    where
        I: Any + Send + Sync + PartialEq,
        T: Any + Send + Sync + Clone,
    {
        let known = self.0.lock().get(&TypeId::of::<I>()).cloned().unwrap_or_default();
        let still_good = |kept: Arc<Kept>| {
            let (own_input, result) = kept.pair.downcast_ref::<(I, T)>()?;
            (*own_input == input && disk.sees_the_same(&kept.looks)).then(|| (result.clone(), kept.clone()))
        };
        let (result, kept) = known.into_iter().find_map(still_good).unwrap_or_else(|| {
            let (result, looks) = disk.noting_looks(|disk| work(disk, &input));
            (result.clone(), Arc::new(Kept { pair: Box::new((input, result)), looks }))
        });
        let mut all = self.0.lock();
        let latest = all.entry(TypeId::of::<I>()).or_default();
        latest.retain(|other| !Arc::ptr_eq(other, &kept));
        latest.insert(0, kept);
        latest.truncate(MOST_KEPT);
        result
    }
}
