//! Moves what format 1 stored into format 2, one check or batch at a time.
//!
//! Loading reads either form and prefers the new, and the old is deleted only once the new is committed. So the
//! migration may be cut off, refused for lack of room or run by two tabs, and everything still opens.

use sourcebound_ports::Failure;

use super::{
    Id, Lock, Writer, batches, checks,
    database::{self, Change, Keys, Table},
    store,
};

/// What is damaged, or in use in another tab, is left for the next time.
pub async fn migrate() {
    // A store that refuses shows in `trouble`, and would refuse the rest too.
    if migrate_table(Table::OldEvents).await.is_ok() {
        _ = migrate_table(Table::OldBatchBodies).await;
    }
}

async fn migrate_table(old: Table) -> Result<(), Failure> {
    let mut rest = store::after(None);
    while let Some((key, _)) = store::read_surely(old, rest.clone(), 1).await?.pop() {
        rest.start = database::only(&key).end;
        let Ok(id) = key.split('/').next().unwrap_or_default().parse() else { continue };
        let (new, keys) = match old {
            Table::OldEvents => (Table::Events, store::under(&id)),
            _ => (Table::BatchBodies, store::only(&id)),
        };
        rest.start = keys.end.clone();
        if !holds(new, &keys).await? {
            copy(old, &id).await;
        }
        store::commit().await?;
        if holds(new, &keys).await? {
            database::write(vec![Change::Delete(old, keys)]).await?;
        }
    }
    Ok(())
}

async fn holds(table: Table, keys: &Keys) -> Result<bool, Failure> {
    Ok(!store::read_surely(table, keys.clone(), 1).await?.is_empty())
}

async fn copy(old: Table, id: &Id) -> Option<()> {
    if old == Table::OldEvents {
        let writer = Writer::open(id, usize::MAX).await.ok()?;
        writer.save(&checks::load(id).await.ok()?);
    } else {
        let _lock = Lock::take(id).await?;
        let (batch, body) = batches::load_batch(id).await.ok()?;
        batches::save_batch(&batch, body).await;
    }
    Some(())
}
