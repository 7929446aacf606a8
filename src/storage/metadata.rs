//! What a file has besides its contents: its owner, permissions and hard links.

use std::fs::{File, Metadata, Permissions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;
use std::time::SystemTime;

/// Gives `new` the owner, group and permissions of `old`, as far as it can. Fails if any of them still differs.
#[cfg(unix)]
pub fn copy_access_rights(old: &File, new: &File) -> io::Result<()> {
    let (wanted, present) = (old.metadata()?, new.metadata()?);
    let mut owner = Ok(());
    if (wanted.uid(), wanted.gid()) != (present.uid(), present.gid()) {
        // An ordinary user can change the group, but not the owner.
        _ = fchown(new, None, Some(wanted.gid()));
        owner = fchown(new, Some(wanted.uid()), Some(wanted.gid()));
    }
    #[cfg(target_os = "linux")]
    let owner = owner.and(copy_access_control_list(old, new));
    // Some file systems refuse even a change to the permissions that a file already has.
    if new.metadata()?.mode() != wanted.mode() {
        new.set_permissions(wanted.permissions())?;
    }
    owner
}

/// On Windows a new file inherits its access rights from its folder.
#[cfg(not(unix))]
pub fn copy_access_rights(_old: &File, _new: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(target_os = "linux")]
fn copy_access_control_list(old: &File, new: &File) -> io::Result<()> {
    const ATTRIBUTE: &str = "system.posix_acl_access";
    const MAX_ATTRIBUTE_BYTES: usize = 65_536;
    let mut list = vec![0; MAX_ATTRIBUTE_BYTES];
    match rustix::fs::fgetxattr(old, ATTRIBUTE, &mut list[..]) {
        Ok(length) => rustix::fs::fsetxattr(new, ATTRIBUTE, &list[..length], rustix::fs::XattrFlags::empty())?,
        // The old file has no list, but the new one may have inherited one from its folder.
        Err(_) => _ = rustix::fs::fremovexattr(new, ATTRIBUTE),
    }
    Ok(())
}

/// The number of names that the file has.
pub fn link_count(file: &File) -> io::Result<u64> {
    #[cfg(unix)]
    let count = file.metadata()?.nlink();
    #[cfg(windows)]
    let count = winapi_util::file::information(file)?.number_of_links();
    Ok(count)
}

/// When the file's contents or its names last changed.
#[cfg(unix)]
pub fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::from_secs(metadata.ctime().try_into().ok()?))
}

/// When the file's contents last changed. Windows does not record when its names did.
#[cfg(not(unix))]
pub fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}

/// Permissions that let everyone who could read the old file run the new one. Windows needs none.
pub fn program_permissions(old: Option<Permissions>) -> Option<Permissions> {
    #[cfg(unix)]
    let old = Some(Permissions::from_mode(old.map_or(0o755, |old| old.mode() | (old.mode() & 0o444) >> 2)));
    if cfg!(unix) { old } else { None }
}

/// Whether an open file in the folder can be renamed, whoever owns it. In a sticky folder such as `/tmp` it cannot.
#[cfg(unix)]
pub fn allows_any_rename(folder: &Path) -> bool {
    const STICKY: u32 = 0o1000;
    folder.metadata().is_ok_and(|metadata| metadata.mode() & STICKY == 0)
}

/// Windows does not let a rename replace a file that is open.
#[cfg(not(unix))]
pub fn allows_any_rename(_folder: &Path) -> bool {
    false
}
