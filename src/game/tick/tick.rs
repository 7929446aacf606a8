//! One tick, in real time or in turns: the answer to an offer, timers, presses, moves, contacts and `end_tick`.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::crowd::{CrowdMove, can_move_as_a_crowd};
use super::probe::DecisionProbe;
use crate::limits;
use crate::pack::{Clock, HookTiming, Kind, Reaction, Rules};
use crate::script::{
    Decision, DecisionRequest, DecisionResult, GameHook, Intent, LoadedScripts, Runtime, ScriptCall, StepKind,
};
use crate::source::{Diagnostic, printable};
use crate::world::{Entity, EntityKey, Input, KindId, KindSet, Offer, Slot, Timer, Value, Way, World};

pub struct Tick<'a> {
    runtime: &'a Runtime,
    scripts: &'a LoadedScripts,
    rules: &'a Rules,
    world: &'a mut Rc<World>,
    probe: &'a mut DecisionProbe,
    input: Input,
    /// Entities with this id or a higher one were created during the tick, and first act in the next.
    first_new_id: u32,
    /// The entities that entered a cell, and whose hooks for that have not run yet.
    arrivals: VecDeque<EntityKey>,
    /// Set when a hook ends the game or stops the tick. No more entities act then, and no more hooks run.
    is_stopped: bool,
    /// Set when the acting entity is blocked, and its kind has an `on_blocked` hook.
    is_blocked: bool,
    moves: u64,
}

impl<'a> Tick<'a> {
    pub fn new(runtime: &'a Runtime, world: &'a mut Rc<World>, probe: &'a mut DecisionProbe, input: Input) -> Tick<'a> {
        runtime.begin_tick(input, world.state());
        let first_new_id = world.state().next_id;
        Tick {
            runtime,
            scripts: runtime.scripts(),
            rules: &runtime.scripts().setup.rules,
            world,
            probe,
            input,
            first_new_id,
            arrivals: VecDeque::new(),
            is_stopped: false,
            is_blocked: false,
            moves: 0,
        }
    }

    /// Runs the `start` hook, in place of a tick.
    pub fn start(mut self) -> Result<(), Diagnostic> {
        self.game_hook(GameHook::Start)?;
        self.world_mut().finish_removals();
        Ok(())
    }

    /// Runs the tick, and returns the number of times that an entity with a `decide` function acted.
    pub fn run(mut self) -> Result<u64, Diagnostic> {
        self.world_mut().begin_tick();
        let offer = self.world.state().offer.as_ref();
        if offer.is_some() || self.input.answer.is_some() {
            let chosen = chosen_option(offer, &self.input, self.rules.clock).map_err(Diagnostic::error)?;
            let Some((offer, index)) = chosen else { return Ok(0) };
            self.world_mut().set_offer(None);
            self.hook(ScriptCall { extra: &[Value::Int(index.into())], ..ScriptCall::new(&offer.hook, None) })?;
        }
        self.fire_timers()?;
        if self.input.has_press() {
            if let Some(hook) = &self.rules.on_press {
                self.hook(ScriptCall::new(self.scripts.engine_name(hook), None))?;
            }
            self.each_entity(|kind| kind.on_press.is_some(), Tick::press)?;
        }
        self.play_moves()?;
        self.world_mut().finish_removals();
        Ok(self.moves)
    }

    /// Runs a further step of a turn, in which no time passes for timers.
    pub fn run_further_step(mut self, steps: &[StepKind]) -> Result<u64, Diagnostic> {
        self.runtime.poll()?;
        self.world_mut().begin_step();
        for step in steps {
            match step {
                StepKind::Hook(name) => {
                    self.hook(ScriptCall::new(name, None))?;
                    self.resolve_arrivals(true)?;
                }
                StepKind::Moves => self.play_moves()?,
            }
        }
        self.world_mut().finish_removals();
        Ok(self.moves)
    }

    #[inline(always)]
    fn play_moves(&mut self) -> Result<(), Diagnostic> {
        self.resolve_if(HookTiming::AfterEachMove)?;
        for (id, kind) in self.rules.kinds.iter().filter(|(_, kind)| !kind.is_tile()) {
            self.move_kind(id, kind)?;
        }
        if self.rules.resolve == HookTiming::AfterAllMoves {
            self.resolve_arrivals(false)?;
            self.each_entity(|kind| !kind.on_contact.is_empty(), |tick, slot, _| tick.run_contacts(slot))?;
            self.resolve_arrivals(true)?;
        }
        self.game_hook(GameHook::EndTick)
    }

    #[inline(always)]
    fn world_mut(&mut self) -> &mut World {
        Rc::make_mut(self.world)
    }

    fn hook(&mut self, call: ScriptCall) -> Result<(), Diagnostic> {
        if !self.is_stopped {
            self.arrivals.extend(self.runtime.run_hook(self.world, call)?);
            self.is_stopped = self.world.state().ending.is_some() || self.runtime.is_tick_stopped();
        }
        Ok(())
    }

    fn game_hook(&mut self, hook: GameHook) -> Result<(), Diagnostic> {
        self.scripts.game_hook(hook).map_or(Ok(()), |name| self.hook(ScriptCall::new(name, None)))?;
        self.resolve_arrivals(true)
    }

    /// Visits the entities on the board in acting order.
    #[inline]
    fn each_entity(
        &mut self,
        wanted: impl Fn(&Kind) -> bool,
        visit: impl Fn(&mut Self, Slot, &'a Kind) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for (id, kind) in self.rules.kinds.iter().filter(|(_, kind)| !kind.is_tile() && wanted(kind)) {
            for index in 0..self.world.slots_of(id).len() {
                if let Some(slot) = self.actor(id, index) {
                    visit(self, slot, kind)?;
                }
            }
        }
        Ok(())
    }

    /// The entity at this index of its kind's slots, or `None` if it does not act in this tick.
    #[inline(always)]
    fn actor(&self, kind: KindId, index: usize) -> Option<Slot> {
        let slot = *self.world.slots_of(kind).get(index)?;
        let entity = self.world.entity(slot);
        if entity.is_on_board() && entity.key.id < self.first_new_id && !self.is_stopped { Some(slot) } else { None }
    }

    fn move_kind(&mut self, id: KindId, kind: &Kind) -> Result<(), Diagnostic> {
        let slots = self.world.slots_of(id);
        if kind.decide.is_none() && !slots.iter().any(|&slot| self.world.entity(slot).is_under_way()) {
            return Ok(());
        }
        let count = slots.len();
        let is_crowd = can_move_as_a_crowd(kind, count, self.rules.clock) && !self.probe.is_on();
        let mut index = 0;
        while index < count && !self.is_stopped {
            if is_crowd && let Some(crowd) = self.runtime.decider.crowd(id) {
                let mut run = CrowdMove { id, kind, input: &self.input, first_new_id: self.first_new_id, moves: 0 };
                index = run.run(crowd, Rc::make_mut(self.world), index);
                self.moves += run.moves;
            }
            if let Some(slot) = self.actor(id, index)
                && (kind.decide.is_some() || self.world.entity(slot).is_under_way())
            {
                self.act(slot, kind)?;
            }
            index += 1;
        }
        Ok(())
    }

    /// Runs the hooks of the timers that are due. A hook may make another timer due, which then fires in the same tick.
    fn fire_timers(&mut self) -> Result<(), Diagnostic> {
        if self.world.state().timers.is_empty() {
            return Ok(());
        }
        let scripts = self.scripts;
        let parameters = |timer: &Timer| 1 + usize::from(timer.owner.is_some());
        let can_fire = |timer: &&Timer| timer.is_due() && scripts.defines(&timer.hook, parameters(timer));
        for round in 0.. {
            let due: Vec<Timer> = self.world.state().timers.iter().filter(can_fire).cloned().collect();
            if due.is_empty() || self.is_stopped {
                break;
            }
            if round == limits::MAX_CASCADE_ROUNDS {
                return Err(self.cascade_error(&due[0].hook, parameters(&due[0])));
            }
            for timer in due {
                if !self.is_stopped && self.world.timer(timer.owner, &timer.hook).is_some_and(Timer::is_due) {
                    self.world_mut().stop_timer(timer.owner, &timer.hook);
                    self.hook(ScriptCall::new(&timer.hook, timer.owner))?;
                }
            }
        }
        self.world_mut().count_timers_down();
        Ok(())
    }

    fn press(&mut self, slot: Slot, kind: &Kind) -> Result<(), Diagnostic> {
        match kind.on_press.as_ref().zip(kind.player) {
            Some((hook, player)) if !self.input.pressed_by(player).is_empty() => {
                self.hook(ScriptCall::new(self.scripts.engine_name(hook), Some(self.world.entity(slot).key)))
            }
            _ => Ok(()),
        }
    }

    /// Lets one entity act. On a cell it makes a decision, and between cells it keeps moving.
    #[inline]
    fn act(&mut self, slot: Slot, kind: &Kind) -> Result<(), Diagnostic> {
        let entity = self.world.entity(slot);
        let key = entity.key;
        self.moves += u64::from(kind.decide.is_some());
        if entity.is_under_way() {
            self.runtime.poll()?;
            self.keep_moving(slot, kind);
        } else if let Some(decide) = &kind.decide {
            let decide = self.scripts.engine_name(decide);
            let request = DecisionRequest { slot, function: decide, level: self.probe.trace_level(key) };
            match self.runtime.decider.decide(self.world, &self.input, request) {
                DecisionResult::Plain(way) if !self.probe.is_on() => self.start_move(slot, kind, way),
                DecisionResult::Plain(way) => {
                    self.apply_decision(slot, kind, decide, Decision::of(way.map_or(Intent::Stay, Intent::Move)))?
                }
                DecisionResult::Full(decision) => self.apply_decision(slot, kind, decide, (*decision)?)?,
            }
        }
        if self.is_blocked {
            self.run_blocked_hooks(slot, kind)?;
        }
        self.resolve_if(HookTiming::AfterEachMove)
    }

    /// Runs the `on_blocked` hooks for whatever is in front of the entity.
    #[cold]
    fn run_blocked_hooks(&mut self, slot: Slot, kind: &Kind) -> Result<(), Diagnostic> {
        self.is_blocked = false;
        let Entity { key, cell, heading: Some(way), .. } = *self.world.entity(slot) else { return Ok(()) };
        let obstacles = self.world.kinds_at(self.world.state().grid_size.next(cell, way)) & kind.blocked_by;
        for Reaction { with, hook } in &kind.on_blocked {
            let entity = self.world.entity(slot);
            if entity.is_on_board() && entity.cell == cell && with.is_none_or(|kinds| kinds.intersects(obstacles)) {
                self.hook(ScriptCall::new(self.scripts.engine_name(hook), Some(key)))?;
            }
        }
        Ok(())
    }

    fn apply_decision(&mut self, slot: Slot, kind: &Kind, decide: &str, decision: Decision) -> Result<(), Diagnostic> {
        self.probe.record(self.scripts, self.world, slot, decide, &decision);
        match decision.intent {
            Intent::Stay => self.start_move(slot, kind, None),
            Intent::Move(way) => self.start_move(slot, kind, Some(way)),
            Intent::Act(action) => {
                let me = self.world.entity(slot).key;
                self.hook(ScriptCall { extra: &action.arguments, ..ScriptCall::new(&action.hook, Some(me)) })?;
                if self.world.entity(slot).pushed && self.world.entity(slot).is_on_board() {
                    self.keep_moving(slot, kind);
                }
            }
        }
        Ok(())
    }

    /// Starts a move from a cell. The entity stays if `way` is `None` or is blocked.
    #[inline(always)]
    fn start_move(&mut self, slot: Slot, kind: &Kind, way: Option<Way>) {
        let clock = self.rules.clock;
        let world = self.world_mut();
        match way.and_then(|way| world.face(slot, way, kind.blocked_by)) {
            None => {
                world.entity_mut(slot).carry = 0;
                self.is_blocked = way.is_some() && !kind.on_blocked.is_empty();
            }
            Some(cell) if clock == Clock::Turns => {
                world.hop(slot, cell);
                self.note_arrival(slot, kind);
            }
            Some(_) => self.advance(slot, kind),
        }
    }

    /// Keeps an entity moving. A push is checked again here, since the way may have been blocked after it was given.
    fn keep_moving(&mut self, slot: Slot, kind: &Kind) {
        let entity = self.world_mut().entity_mut(slot);
        entity.pushed = false;
        match entity.heading {
            Some(way) if entity.position.is_aligned() => self.start_move(slot, kind, Some(way)),
            _ => self.advance(slot, kind),
        }
    }

    fn advance(&mut self, slot: Slot, kind: &Kind) {
        let speed = self.scripts.setup.speeds[self.world.entity(slot).key.kind.index()];
        if self.world_mut().advance(slot, speed) {
            self.note_arrival(slot, kind);
        }
    }

    #[inline(always)]
    fn note_arrival(&mut self, slot: Slot, kind: &Kind) {
        if !kind.on_enter.is_empty() || self.has_contact(slot, kind) {
            self.arrivals.push_back(self.world.entity(slot).key);
        }
    }

    /// Whether the entity shares its cell with one that a contact hook applies to.
    #[inline(always)]
    fn has_contact(&self, slot: Slot, kind: &Kind) -> bool {
        self.world.shares_cell(slot) && self.world.other_kinds_in_cell(slot).intersects(kind.contact_kinds)
    }

    #[inline]
    fn resolve_if(&mut self, timing: HookTiming) -> Result<(), Diagnostic> {
        if self.rules.resolve == timing && !self.arrivals.is_empty() { self.resolve_arrivals(true) } else { Ok(()) }
    }

    /// Runs the hooks for entities that entered a cell, and then for the moves that those hooks make.
    fn resolve_arrivals(&mut self, with_contacts: bool) -> Result<(), Diagnostic> {
        for round in 0.. {
            let Some(&first) = self.arrivals.front() else { break };
            if round == limits::MAX_CASCADE_ROUNDS {
                let kind = &self.rules.kinds[first.kind];
                let on_enter = kind.on_enter.first().map(|reaction| (self.scripts.engine_name(&reaction.hook), 2));
                let on_contact = kind.on_contact.first().map(|reaction| (self.scripts.engine_name(&reaction.hook), 3));
                let (hook, parameters) = on_enter.or(on_contact).unwrap_or_default();
                return Err(self.cascade_error(hook, parameters));
            }
            for _ in 0..self.arrivals.len() {
                let Some(slot) = self.arrivals.pop_front().and_then(|key| self.world.slot_of(key)) else { continue };
                self.runtime.poll()?;
                self.run_enter_hooks(slot)?;
                if with_contacts {
                    self.run_arrival_contacts(slot)?;
                }
            }
        }
        Ok(())
    }

    fn run_enter_hooks(&mut self, slot: Slot) -> Result<(), Diagnostic> {
        let Entity { key, cell, .. } = *self.world.entity(slot);
        for Reaction { with, hook } in &self.rules.kinds[key.kind].on_enter {
            let entity = self.world.entity(slot);
            let is_there = |kinds: KindSet| self.world.other_kinds_in_cell(slot).intersects(kinds);
            if entity.is_on_board() && entity.cell == cell && with.is_none_or(is_there) {
                self.hook(ScriptCall::new(self.scripts.engine_name(hook), Some(key)))?;
            }
        }
        Ok(())
    }

    /// For each other entity in the mover's cell, runs the mover's contact hooks and then that entity's.
    fn run_arrival_contacts(&mut self, slot: Slot) -> Result<(), Diagnostic> {
        let kind = &self.rules.kinds[self.world.entity(slot).key.kind];
        if !self.has_contact(slot, kind) {
            return Ok(());
        }
        for other in self.touching(slot, kind.contact_kinds, false) {
            self.run_contact_hooks(slot, other, false)?;
            self.run_contact_hooks(other, slot, false)?;
        }
        Ok(())
    }

    /// Runs an entity's contact hooks after all moves. Two entities that swapped cells also count as touching.
    fn run_contacts(&mut self, slot: Slot) -> Result<(), Diagnostic> {
        let reactions = &self.rules.kinds[self.world.entity(slot).key.kind].on_contact;
        let kinds = reactions.iter().map(|reaction| reaction.with.unwrap_or(KindSet::ALL)).collect();
        self.runtime.poll()?;
        self.touching(slot, kinds, true).into_iter().try_for_each(|other| self.run_contact_hooks(slot, other, true))
    }

    /// The slots of the entities that touch this one, in acting order.
    fn touching(&self, slot: Slot, kinds: KindSet, with_swaps: bool) -> Vec<Slot> {
        let me = self.world.entity(slot);
        let may_have_swapped = with_swaps && me.came_from != me.cell;
        let behind = self.world.entities_at(me.came_from, if may_have_swapped { kinds } else { KindSet::EMPTY });
        let near = self.world.entities_at(me.cell, kinds).chain(behind);
        let mut found: Vec<(KindId, Slot)> = Vec::new();
        for other in near.filter(|other| touches(me, other, with_swaps)) {
            found.extend(self.world.slot_of(other.key).map(|slot| (other.key.kind, slot)));
        }
        found.sort_unstable();
        found.into_iter().map(|(_, slot)| slot).collect()
    }

    /// Runs one entity's contact hooks for another. Each runs only if the two still touch after the hooks before it.
    fn run_contact_hooks(&mut self, slot: Slot, other: Slot, with_swaps: bool) -> Result<(), Diagnostic> {
        let me = self.world.entity(slot).key;
        let them = self.world.entity(other).key;
        for Reaction { with, hook } in &self.rules.kinds[me.kind].on_contact {
            let is_wanted = with.is_none_or(|kinds| kinds.contains(them.kind));
            if is_wanted && touches(self.world.entity(slot), self.world.entity(other), with_swaps) {
                let call = ScriptCall::new(self.scripts.engine_name(hook), Some(me));
                self.hook(ScriptCall { other: Some(them), ..call })?;
            }
        }
        Ok(())
    }

    fn cascade_error(&self, hook: &str, parameters: usize) -> Diagnostic {
        let limit = limits::MAX_CASCADE_ROUNDS;
        let message = format!("past the cascade limit of {limit} hooks that set each other off in one tick");
        Diagnostic::error(message).or_span(self.scripts.function_span(hook, parameters).as_ref())
    }
}

/// The offer and the index of the option that `input` picks. `None` means that the game keeps waiting for an answer.
fn chosen_option(offer: Option<&Arc<Offer>>, input: &Input, clock: Clock) -> Result<Option<(Arc<Offer>, u8)>, String> {
    let offer = offer.ok_or("this input is an answer, but nothing is on offer")?;
    let wanted = || format!("\"{}\" takes an answer from ?1 to ?{}", printable(&offer.title, 60), offer.options.len());
    match input.answer {
        Some(index) if usize::from(index) < offer.options.len() => Ok(Some((offer.clone(), index))),
        Some(index) => Err(format!("{}, not ?{}", wanted(), usize::from(index) + 1)),
        None if clock == Clock::Turns && input.has_press() => Err(format!("{}, not a key", wanted())),
        None => Ok(None),
    }
}

fn touches(a: &Entity, b: &Entity, with_swaps: bool) -> bool {
    let swapped = with_swaps && a.cell == b.came_from && b.cell == a.came_from;
    a.key != b.key && a.is_on_board() && b.is_on_board() && (a.cell == b.cell || swapped)
}
