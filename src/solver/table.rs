//! Every method, in the order in which a round tries them.

use super::methods::*;
use super::question::Job::{self, Count, Decide, List, Score};
use crate::base::Stop;
use crate::problem::Problem;

#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    row::<acyclic::AcyclicCount>    ("count acyclic",      Count),
    row::<deduction::Deduction>     ("count by deduction", Count),
    row::<dimerization::Dimerization>("dimerization",      Count),
    row::<walks::ShortWalks>        ("count short walks",  Count),
    row::<frontier::Frontier>       ("count by frontier",  Count),
    row::<ranked::RankedSweep>      ("count by ranks",     Count),
    row::<depth_first::DepthFirst>  ("count depth-first",  Count),

    row::<acyclic::AcyclicSweep>    ("score acyclic",      Score),
    row::<cheapest::Cheapest>       ("cheapest way",       Score),
    row::<frontier::Frontier>       ("score by frontier",  Score),
    row::<prizes::Prizes>           ("prizes",             Score),
    row::<good_cells::GoodCells>    ("good cells",         Score),
    row::<scored::ScoredReroute>    ("reroute for score",  Score),
    row::<priced_walks::PricedSearch>("priced walks",      Score),

    row::<detours::Detours>         ("detours",            Decide),
    row::<truncation::Truncation>   ("truncation",         Decide),
    row::<patching::Patching>       ("patching",           Decide),
    row::<acyclic::AcyclicSweep>    ("acyclic",            Decide),
    row::<components::Components>   ("components",         Decide),
    row::<legs::Legs>               ("legs",               Decide),
    row::<tour::TourBound>          ("tour",               Decide),
    row::<negotiation::Negotiation> ("negotiation",        Decide),
    row::<block_tree::TreeOfBlocks> ("tree of blocks",     Decide),
    row::<residues::ResidueBound>   ("residues",           Decide),
    row::<conflicts::Conflicts>     ("conflicts",          Decide),
    row::<flow::FlowBound>          ("flow",               Decide),
    row::<deduction::Deduction>     ("deduction",          Decide),
    row::<cuts::Cuts>               ("cuts",               Decide),
    row::<two_way::TwoWay>          ("two-way part",       Decide),
    row::<lanes::Lanes>             ("lanes",              Decide),
    row::<rooms::Rooms>             ("rooms",              Decide),
    row::<reroute::Reroute>         ("cut and reroute",    Decide),
    row::<or_opt::OrOptAnnealing>   ("or-opt",             Decide),
    row::<annealing::Annealing>     ("annealing",          Decide),
    row::<frontier::Frontier>       ("frontier",           Decide),
    row::<windows::Windows>         ("windows",            Decide),
    row::<strips::StripBound>       ("strips",             Decide),
    row::<cover::CoverSearch>       ("cover",              Decide),
    row::<depth_first::DepthFirst>  ("depth-first",        Decide),

    row::<depth_first::DepthFirst>  ("list depth-first",   List),
    row::<deduction::Deduction>     ("list by deduction",  List),
    row::<frontier::Frontier>       ("list by frontier",   List),
    row::<variants::Variants>       ("list variants",      List),
];

// A set of rows is the bits of one word.
const _: () = assert!(TABLE.len() <= u64::BITS as usize);

type Make = fn(&Problem) -> Result<Option<Box<dyn Worker>>, Stop>;

/// A method's facts, and the job that it does here.
pub(super) struct Row {
    pub name: &'static str,
    pub job: Job,
    pub pace: Pace,
    pub setup: u64,
    pub prospect: fn(&Task) -> Option<Prospect>,
    pub make: Make,
}

const fn row<M: Method>(name: &'static str, job: Job) -> Row {
    Row { name, job, pace: M::PACE, setup: M::SETUP, prospect: M::prospect, make: make::<M> }
}
