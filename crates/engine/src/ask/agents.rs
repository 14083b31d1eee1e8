//! The language model, for steps that can also do without it.

use std::rc::Rc;

use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::Agent;

use super::{Asker, Budget, Question};
use crate::journal::Journal;

pub struct Agents {
    /// Without one, the on-device models fill the agents' roles.
    pub asker: Option<Asker>,
    /// Searches that are billed draw on it too.
    pub budget: Rc<Budget>,
    pub journal: Rc<Journal>,
}

impl Agents {
    /// `None` means that there is no model, or that its reply could not be used, which the trail then says.
    pub async fn consult<Q: Question>(
        &self,
        agent: Agent,
        question: &Q,
    ) -> Result<Option<Q::Answer>, Failure> {
        match &self.asker {
            Some(asker) => self.excuse(agent, asker.ask(question).await),
            None => Ok(None),
        }
    }

    /// Lets pass a model that answered, but not usefully. Any other failure would meet the next call too.
    pub fn excuse<T>(&self, agent: Agent, reply: Result<T, Failure>) -> Result<Option<T>, Failure> {
        match reply {
            Err(failure) if matches!(failure.kind, FailureKind::UnusableReply | FailureKind::Refused) => {
                self.journal.note(agent, format!("{} This step went on without the model.", failure.cause));
                Ok(None)
            }
            reply => reply.map(Some),
        }
    }
}

/// Waits for every one before it reports a failure, so that replies already paid for are remembered.
pub async fn all<T>(
    work: impl IntoIterator<Item = impl Future<Output = Result<T, Failure>>>,
) -> Result<Vec<T>, Failure> {
    futures::future::join_all(work).await.into_iter().collect()
}
