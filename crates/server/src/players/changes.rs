//! Changing and deleting accounts.

use super::aftermath::Name;
use super::guesses::Target;
use super::passwords::Password;
use super::{Players, TOKENS_PER_PLAYER, invalid_token, name_taken, names};
use crate::error::{Code, Error, Result};
use crate::record::PlayerId;
use crate::store::{Declined, Member, PlayerEdit, StoredName, TokenHash};

/// What a player may change of their own account.
pub struct OwnChange<'a> {
    pub name: Option<&'a str>,
    pub password: Option<&'a str>,
    pub current_password: Option<&'a str>,
}

/// What an admin may change of anyone's.
pub struct AdminChange<'a> {
    pub name: Option<&'a str>,
    pub password: Option<&'a str>,
    pub muted: Option<bool>,
    pub banned: Option<bool>,
}

impl Players {
    pub async fn change_own(&self, id: PlayerId, token: TokenHash, change: OwnChange<'_>) -> Result<Member> {
        let member = self.member(id).await?;
        let name = new_name(&member, change.name)?;
        if name.is_some() && member.account.muted {
            return Err(Code::Forbidden.because("name: an admin has muted you, so you cannot change your name"));
        }
        let password = change.password.map(Password::chosen).transpose()?;
        if password.is_some() && member.password_hash.is_some() {
            self.check_current_password(member, change.current_password).await?;
        }
        if name.is_some() {
            self.renames.spend(id)?;
        }
        let password_hash = self.hasher.hash(password).await?;
        self.edit(id, PlayerEdit { by: Some(token), name, password_hash, muted: None, banned: None }).await
    }

    pub async fn change_as_admin(&self, id: PlayerId, change: AdminChange<'_>) -> Result<Member> {
        let name = new_name(&self.member(id).await?, change.name)?;
        let password_hash = self.hasher.hash(change.password.map(Password::chosen).transpose()?).await?;
        let edit = PlayerEdit { by: None, name, password_hash, muted: change.muted, banned: change.banned };
        let member = self.edit(id, edit).await?;
        if change.password.is_some() {
            self.guesses.clear(&names::check(&member.account.persona.name)?.key);
        }
        Ok(member)
    }

    /// Cannot be undone. It is refused to anyone who has been rated, or is about to be paired, as a person.
    pub async fn become_bot(&self, id: PlayerId) -> Result<()> {
        if self.account(id).await?.persona.bot {
            return Ok(());
        }
        if self.matchmaker.is_waiting(id).await? {
            return Err(Code::NotAllowed.because("an account that is waiting in a queue cannot become a bot"));
        }
        let store = self.store.clone();
        // Rooms hold the mark beside the name.
        self.aftermath.follow(id, Name::MayChange, async move { store.make_bot(id).await }).await?.map_err(refusal)
    }

    /// `by` is the player's own token, or nothing for an admin.
    pub async fn delete(&self, id: PlayerId, by: Option<TokenHash>) -> Result<()> {
        let store = self.store.clone();
        let write = async move { store.erase_player(id, by, names::DELETED).await };
        self.aftermath.follow(id, Name::MayChange, write).await?.map_err(refusal)?;
        tracing::info!(player = %id, by_admin = by.is_none(), "an account was deleted");
        Ok(())
    }

    async fn edit(&self, id: PlayerId, edit: PlayerEdit) -> Result<Member> {
        let name = if edit.name.is_some() { Name::MayChange } else { Name::Stays };
        let store = self.store.clone();
        self.aftermath.follow(id, name, async move { store.edit_player(id, edit).await }).await?.map_err(refusal)?;
        self.member(id).await
    }

    /// Refuses with `forbidden`, since `unauthorized` would tell a client that its token is bad.
    async fn check_current_password(&self, member: Member, offered: Option<&str>) -> Result<()> {
        let offered =
            offered.ok_or_else(|| Code::Forbidden.because("current_password: it is needed to change a password"))?;
        let target = Target::CurrentPassword(member.account.persona.id);
        if !self.try_password(&target, offered, member.password_hash).await? {
            return Err(Code::Forbidden.because("current_password: it is wrong"));
        }
        Ok(())
    }
}

/// A form that sends the present name back asks for no change.
fn new_name(member: &Member, typed: Option<&str>) -> Result<Option<StoredName>> {
    Ok(typed.map(names::claim).transpose()?.filter(|name| member.account.persona.name != name.text))
}

pub(super) fn refusal(declined: Declined) -> Error {
    match declined {
        Declined::NoSuchPlayer => Error::no_such_player(),
        Declined::TokenRevoked => invalid_token(),
        Declined::NameTaken(name) => name_taken(&name),
        Declined::HasRatedGames => Code::NotAllowed
            .because("an account with a rated game, past or present, cannot become a bot; make a new one"),
        Declined::TooManyTokens => {
            Code::NotAllowed.because(format!("you already hold {TOKENS_PER_PLAYER} tokens; revoke one first"))
        }
    }
}
