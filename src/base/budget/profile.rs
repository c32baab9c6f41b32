//! For the benchmarks: where a search's work and time go, and what it must do without.

use std::collections::BTreeMap;
use std::time::Instant;

use super::Budget;

#[derive(Default)]
pub struct Profile {
    /// The names of the parts that are not to run.
    pub switched_off: Vec<String>,
    /// The search times out at this work, which no clock moves.
    pub most_work: Option<u64>,
    /// By part, its work and its seconds, without those of the parts that it ran itself.
    pub accounts: BTreeMap<&'static str, (u64, f64)>,
}

impl Budget<'_> {
    pub(crate) fn is_switched_off(&self, name: &str) -> bool {
        self.profile.as_ref().is_some_and(|profile| profile.switched_off.iter().any(|off| off == name))
    }

    /// Runs a part of the search, and books it under its name if there is a profile.
    pub(crate) fn booked<T>(&mut self, name: &'static str, part: impl FnOnce(&mut Self) -> T) -> T {
        let sum = |profile: &Profile| {
            profile.accounts.values().fold((0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1))
        };
        let Some(before) = self.profile.as_deref().map(sum) else { return part(self) };
        let (spent, began) = (self.work.spent(), Instant::now());
        let result = part(self);
        if let Some(profile) = &mut self.profile {
            let after = sum(profile);
            let account = profile.accounts.entry(name).or_default();
            account.0 += self.work.spent() - spent - (after.0 - before.0);
            account.1 += began.elapsed().as_secs_f64() - (after.1 - before.1);
        }
        result
    }
}
