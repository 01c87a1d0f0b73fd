//! Many accounts at once: importing a list, giving new passwords, and exporting.

use std::collections::HashMap;
use std::sync::Arc;

use boardhall_core::Catalogue;
use uuid::Uuid;

use super::errors::{explain_refusal, name_taken};
use super::invalidation::NameChange;
use super::passwords::Password;
use super::service::{AccountSearch, Accounts};
use crate::domain::{
    Account, ClassList, Code, Error, ListedPlayer, MOST_ROWS, Profile, RatingSystem, Result, Role, Staff, StoredName,
    check_rating, clean_line, generate_password, names, quoted,
};
use crate::store::{Editor, PlayerEdit, StoredAccount};
use crate::support::{Meter, Parts, Payer, RateLimiter, in_parts};
use crate::wire::{csv_rows, text_cell, to_csv};

const MOST_ALIKE: u32 = 20;
const EXPORTED_AT_A_TIME: u32 = 200;

pub struct ClassLists {
    pub accounts: Arc<Accounts>,
    pub catalogue: Catalogue,
    pub system: Arc<dyn RatingSystem>,
    /// Each password takes a core for a while, so an organiser's are counted.
    pub password_rate: RateLimiter<Uuid>,
}

/// An account, and the password that it has just been given.
pub struct Slip {
    pub stored: StoredAccount,
    /// In a dry run, only one that the list gave.
    pub password: Option<String>,
    pub rating: Option<i32>,
}

impl ClassLists {
    /// Makes a managed account for each row, or none at all. Ratings are for `pool`.
    pub async fn import(&self, staff: Staff, list: &ClassList, pool: String, is_dry_run: bool) -> Result<Vec<Slip>> {
        let store = &self.accounts.store;
        store.require_current_peers("importing a list")?;
        let (mut slips, mut names, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for listed in &list.rows {
            let (name, rest) = (self.name_for(listed, list.makes_names, &names).await?, check_cells(listed, staff));
            let causes = [name.as_ref().err(), rest.as_ref().err()].into_iter().flatten().map(|error| &*error.detail);
            let causes: Vec<_> = listed.fault.map_or_else(|| causes.collect(), |fault| vec![fault]);
            faults.extend(causes.iter().map(|cause| format!("row {}: {cause}", listed.row)));
            if let Ok(name) = name {
                slips.extend(rest.map(|make| make(&name)));
                names.push((listed.row, name));
            }
        }
        if !faults.is_empty() {
            return Err(Code::InvalidRequest.because(faults.join("\n")));
        }
        if !is_dry_run {
            self.hash_passwords(staff, &mut slips).await?;
            let players = slips.iter().zip(names).map(|(slip, (_, name))| (slip.stored.clone(), name)).collect();
            let ratings =
                slips.iter().filter_map(|slip| Some((slip.stored.account.profile.id, slip.rating?))).collect();
            store.add_players(players, (pool, ratings), self.system.clone(), self.accounts.time.now().wall).await?;
        }
        Ok(slips)
    }

    /// The plain players of a group who sign in with a password here, oldest first.
    pub async fn pupils_of(&self, staff: Staff, group: &str) -> Result<Vec<StoredAccount>> {
        let search = AccountSearch { group: Some(group), role: Some(Role::Player), ..AccountSearch::default() };
        let found = self.accounts.search(staff, &search, None, MOST_ROWS as u32 + 1).await?;
        if found.len() > MOST_ROWS {
            return Err(
                Code::NotAllowed.because(format!("group: it has over {MOST_ROWS} players, too many to reset at once"))
            );
        }
        let signs_in_here = |stored: &StoredAccount| !stored.account.profile.bot && stored.account.identity.is_none();
        Some(found.into_iter().rev().filter(signs_in_here).collect::<Vec<_>>())
            .filter(|pupils| !pupils.is_empty())
            .ok_or_else(|| Code::NotFound.because(format!("group: {} has no players to reset", quoted(group))))
    }

    /// Gives them all new passwords, and signs them out, or changes nothing.
    pub async fn reset(&self, staff: Staff, players: Vec<StoredAccount>) -> Result<Vec<Slip>> {
        let mut slips: Vec<_> =
            players.into_iter().map(|stored| Slip { stored, password: None, rating: None }).collect();
        self.hash_passwords(staff, &mut slips).await?;
        let edit = |slip: &Slip| {
            (
                slip.stored.account.profile.id,
                PlayerEdit { password_hash: slip.stored.password_hash.clone(), ..PlayerEdit::default() },
            )
        };
        let (edits, store): (Vec<_>, _) = (slips.iter().map(edit).collect(), self.accounts.store.clone());
        let ids = edits.iter().map(|&(id, _)| id).collect();
        let write = async move { store.edit_players(Editor::Staff(staff), edits, false).await };
        self.accounts.invalidator.after_write_to(ids, NameChange::Stays, write).await?.map_err(explain_refusal)?;
        slips.iter().try_for_each(|slip| self.accounts.unlock(&slip.stored))?;
        Ok(slips)
    }

    /// Newest first, with a rating for each game.
    pub async fn export(self: Arc<Self>, staff: Staff, meter: Meter, group: Option<String>) -> Result<Parts> {
        in_parts(meter, async move |writer| {
            let games: Vec<_> = self.catalogue.iter().map(|kind| kind.name()).collect();
            let header =
                ["name", "real name", "group", "role", "managed", "muted", "banned", "bot", "id"].map(str::to_owned);
            let mut part =
                to_csv([header.into_iter().chain(games.iter().map(|game| format!("{game} rating"))).collect()]);
            let (search, mut before) = (AccountSearch { group: group.as_deref(), ..AccountSearch::default() }, None);
            loop {
                let found = self.accounts.search(staff, &search, before, EXPORTED_AT_A_TIME).await?;
                let (ids, mut ratings): (Vec<_>, _) =
                    (found.iter().map(|it| it.account.profile.id).collect(), Vec::new());
                for game in &games {
                    ratings.push(self.accounts.store.ratings_in(game, &ids).await?);
                }
                part.extend(csv_rows(found.iter().map(|stored| csv_line(&stored.account, &ratings))));
                writer.write(std::mem::take(&mut part)).await?;
                before = ids.last().copied();
                if before.is_none() {
                    return Ok(());
                }
            }
        })
        .await
    }

    /// A name that is made up gets the first number that frees it.
    async fn name_for(
        &self,
        listed: &ListedPlayer,
        is_made_up: bool,
        earlier: &[(usize, StoredName)],
    ) -> Result<Result<StoredName>> {
        let mut name = self.free_name(&listed.name, earlier).await?;
        for number in (2..=MOST_ALIKE).filter(|_| is_made_up) {
            if name.as_ref().is_err_and(|error| error.code == Code::NameTaken) {
                name = self.free_name(&format!("{}{number}", listed.name), earlier).await?;
            }
        }
        Ok(name)
    }

    /// The name, unless it is unusable or clashes with a player's or with an earlier row's.
    async fn free_name(&self, typed: &str, earlier: &[(usize, StoredName)]) -> Result<Result<StoredName>> {
        let name = match names::claim(typed) {
            Ok(name) => name,
            Err(fault) => return Ok(Err(fault)),
        };
        let (mut holders, exact) = (self.accounts.store.name_holders(&name).await?, name.with_exact_keys());
        let alike =
            earlier.iter().filter(|(_, other)| other.shares_a_key_with(&name) || other.shares_a_key_with(&exact));
        holders.extend(alike.clone().map(|(_, other)| other.clone()));
        Ok(name.clone().beside(&holders).map_err(|other| match alike.clone().find(|(_, name)| name.text == other) {
            Some((row, _)) if name.text == other => {
                Code::NameTaken.because(format!("{} is also in row {row}", quoted(&other)))
            }
            Some((row, _)) => Code::NameTaken.because(format!(
                "{} is too much like {} in row {row}",
                quoted(&name.text),
                quoted(&other)
            )),
            None => name_taken(&name.text, &other),
        }))
    }

    async fn hash_passwords(&self, staff: Staff, slips: &mut [Slip]) -> Result<()> {
        if let Staff::Organiser(id) = staff {
            self.password_rate.spend_some(id, slips.len() as f64)?;
        }
        for Slip { stored, password, .. } in slips {
            let password = Password::chosen(password.get_or_insert_with(generate_password))?;
            stored.password_hash = self.accounts.hasher.hash(Payer::Server, Some(password)).await?;
        }
        Ok(())
    }
}

/// Checks all of a row but its name, and returns what makes its account once that is known.
fn check_cells(listed: &ListedPlayer, staff: Staff) -> Result<impl FnOnce(&StoredName) -> Slip + use<>> {
    let given = |text: String| Some(text).filter(|text| !text.is_empty());
    let password = given(listed.password.clone());
    let checked = password.as_deref().map(Password::chosen).transpose().map(drop);
    let rating = listed.rating().and_then(|rating| rating.map(check_rating).transpose());
    match (checked, clean_line("group", &listed.group), clean_line("real name", &listed.real_name), rating) {
        (Ok(()), Ok(group), Ok(real_name), Ok(rating)) => Ok(move |name: &StoredName| {
            let profile = Profile { id: Uuid::now_v7(), name: name.text.as_str().into(), bot: false };
            let (group, real_name) = (given(group).map(Into::into), given(real_name).map(Into::into));
            let account = Arc::new(Account {
                managed: true,
                is_known_to_organiser: !staff.is_admin(),
                group,
                real_name,
                ..Account::new(profile)
            });
            Slip { stored: StoredAccount { account, password_hash: None }, password, rating }
        }),
        (password, group, real_name, rating) => {
            let faults = [password.err(), group.err(), real_name.err(), rating.err()];
            Err(Code::InvalidRequest
                .because(faults.iter().flatten().map(Error::to_string).collect::<Vec<_>>().join("; ")))
        }
    }
}

fn csv_line(account: &Account, ratings: &[HashMap<Uuid, i32>]) -> Vec<String> {
    let Account { profile, real_name, group, role, managed, muted, banned, .. } = account;
    let texts = [Some(&*profile.name), real_name.as_deref(), group.as_deref(), Some(role.name())];
    let texts = texts.map(|text| text_cell(text.unwrap_or_default()));
    let marks = [*managed, *muted, *banned, profile.bot].map(|mark| mark.to_string());
    let ratings = ratings.iter().map(|by_player| by_player[&profile.id].to_string());
    texts.into_iter().chain(marks).chain([profile.id.to_string()]).chain(ratings).collect()
}
