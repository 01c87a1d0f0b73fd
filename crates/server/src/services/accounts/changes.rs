//! Changing and deleting accounts.

use super::errors::explain_refusal;
use super::invalidation::NameChange;
use super::password_throttle::GuessTarget;
use super::passwords::Password;
use super::service::Accounts;
use crate::domain::{Code, PlayerId, Result, Role, SignedIn, Staff, StoredName, clean_line, names};
use crate::store::{Editor, PlayerEdit, StoredAccount};
use crate::support::Payer;

/// What a player may change of their own account.
pub struct OwnChange<'a> {
    pub name: Option<&'a str>,
    pub password: Option<&'a str>,
    pub current_password: Option<&'a str>,
}

/// What an admin may change of anyone's, and an organiser of a plain player's, but for the role.
pub struct AdminChange<'a> {
    pub name: Option<&'a str>,
    pub password: Option<&'a str>,
    pub muted: Option<bool>,
    pub banned: Option<bool>,
    pub managed: Option<bool>,
    pub role: Option<Role>,
    pub group: Option<&'a str>,
    pub real_name: Option<&'a str>,
}

impl Accounts {
    pub async fn change_own(&self, me: &SignedIn, change: OwnChange<'_>) -> Result<StoredAccount> {
        let (id, token) = (me.id(), me.token);
        let stored = self.stored(id).await?;
        let name = new_name(&stored, change.name)?;
        if name.is_some() && stored.account.muted {
            return Err(Code::Forbidden.because("name: an admin has muted you, so you cannot change your name"));
        }
        if name.is_some() && stored.account.managed {
            return Err(Code::Forbidden.because("name: only an admin can rename this account"));
        }
        // With one, they could stay signed in after the app or the issuer had shut them out.
        if change.password.is_some() && stored.account.identity.is_some() && stored.password_hash.is_none() {
            return Err(Code::Forbidden.because("password: this account signs in elsewhere, and has no password here"));
        }
        let password = change.password.map(Password::chosen).transpose()?;
        if password.is_some() && stored.password_hash.is_some() {
            self.check_current_password(stored, change.current_password).await?;
        }
        if name.is_some() {
            self.renames.spend(id)?;
        }
        let password_hash = self.hasher.hash(Payer::Player(id), password).await?;
        self.edit(id, Editor::Own(token), PlayerEdit { name, password_hash, ..PlayerEdit::default() }).await
    }

    pub async fn change_as_staff(&self, staff: Staff, player: &str, change: AdminChange<'_>) -> Result<StoredAccount> {
        if change.role.is_some() && !staff.is_admin() {
            return Err(Code::Forbidden.because("role: only an admin can give or take a role"));
        }
        if change.role.is_some() || change.managed.is_some() || change.group.is_some() || change.real_name.is_some() {
            self.store.require_current_peers("roles, groups and managed accounts")?;
        }
        let id = self.find_id(player).await?;
        let edit = PlayerEdit {
            name: new_name(&self.stored(id).await?, change.name)?,
            group: change.group.map(|group| clean_line("group", group)).transpose()?,
            real_name: change.real_name.map(|name| clean_line("real_name", name)).transpose()?,
            password_hash: self.hasher.hash(Payer::Server, change.password.map(Password::chosen).transpose()?).await?,
            muted: change.muted,
            banned: change.banned,
            managed: change.managed,
            role: change.role,
        };
        let stored = self.edit(id, Editor::Staff(staff), edit).await?;
        if change.password.is_some() {
            self.unlock(&stored)?;
        }
        Ok(stored)
    }

    /// Forgets the wrong guesses at an account that has been given a new password.
    pub(super) fn unlock(&self, stored: &StoredAccount) -> Result<()> {
        self.throttle.clear(&names::check(&stored.account.profile.name)?.key);
        Ok(())
    }

    /// Cannot be undone. It is refused to anyone who has been rated, or is about to be paired, as a person.
    pub async fn become_bot(&self, me: &SignedIn) -> Result<()> {
        let id = me.id();
        if self.account(id).await?.profile.bot {
            return Ok(());
        }
        if self.queue.is_waiting(id).await? {
            return Err(Code::NotAllowed.because("an account that is waiting in a queue cannot become a bot"));
        }
        let store = self.store.clone();
        // Rooms hold the mark beside the name.
        self.invalidator
            .after_write(id, NameChange::MayChange, async move { store.make_bot(id).await })
            .await?
            .map_err(explain_refusal)
    }

    pub async fn delete_own(&self, me: &SignedIn) -> Result<()> {
        if me.account.managed {
            return Err(Code::Forbidden.because("only an admin can delete this account"));
        }
        if me.account.muted {
            return Err(Code::Forbidden.because("an admin has muted you, so ask one to delete this account"));
        }
        self.delete(me.id(), Editor::Own(me.token)).await
    }

    /// Returns whose account it was.
    pub async fn delete_as_staff(&self, staff: Staff, player: &str) -> Result<PlayerId> {
        let id = self.find_id(player).await?;
        self.delete(id, Editor::Staff(staff)).await.map(|()| id)
    }

    async fn delete(&self, id: PlayerId, by: Editor) -> Result<()> {
        let (store, now) = (self.store.clone(), self.time.now().wall);
        let keeps_an_admin = !self.has_admin_token;
        let write = async move { store.erase_player(id, by, keeps_an_admin, now).await };
        self.invalidator.after_write(id, NameChange::MayChange, write).await?.map_err(explain_refusal)?;
        tracing::info!(player = %id, by_admin = matches!(by, Editor::Staff(_)), "an account was deleted");
        Ok(())
    }

    async fn edit(&self, id: PlayerId, by: Editor, edit: PlayerEdit) -> Result<StoredAccount> {
        let name = if edit.name.is_some() { NameChange::MayChange } else { NameChange::Stays };
        let (store, keeps_an_admin) = (self.store.clone(), !self.has_admin_token);
        self.invalidator
            .after_write(id, name, async move { store.edit_players(by, vec![(id, edit)], keeps_an_admin).await })
            .await?
            .map_err(explain_refusal)?;
        self.stored(id).await
    }

    /// Refuses with `forbidden`, since `unauthorized` would tell a client that its token is bad.
    async fn check_current_password(&self, stored: StoredAccount, offered: Option<&str>) -> Result<()> {
        let offered =
            offered.ok_or_else(|| Code::Forbidden.because("current_password: it is needed to change a password"))?;
        let target = GuessTarget::CurrentPassword(stored.account.profile.id);
        if !self.try_password(&target, offered, stored.password_hash).await? {
            return Err(Code::Forbidden.because("current_password: it is wrong"));
        }
        Ok(())
    }
}

/// A form that sends the present name back asks for no change.
fn new_name(stored: &StoredAccount, typed: Option<&str>) -> Result<Option<StoredName>> {
    Ok(typed.map(names::claim).transpose()?.filter(|name| stored.account.profile.name != name.text))
}
