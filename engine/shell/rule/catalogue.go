package rule

// Catalogue lists every rule, grouped by family. It must not be changed.
var Catalogue = []Rule{
	{"fs.wipe", Deny, Loss, "Deletes or moves away the root, a system directory or a whole home directory.", "Name the exact files or folder to delete."},
	{"fs.system_destroy", Deny, Loss, "Removes or replaces files that the machine needs to boot or to let people in.", "Work on a copy and let a person install it."},
	{"fs.system_write", Ask, Change, "Changes the operating system's own files.", "Keep the change in the project, or use the package manager."},
	{"fs.delete_project", Ask, Loss, "Deletes the whole project, or one of its main folders of sources or data.", "Name the files or folders to delete."},
	{"fs.delete_outside", Ask, Loss, "Deletes files outside the project.", "List it first, or move it aside."},
	{"fs.delete_unknown", Ask, Loss, "Deletes a tree whose path is known only at run time.", "Write the path out."},
	{"fs.delete_found", Ask, Loss, "Deletes whatever a search or a list yields.", "Print the matches first, then delete them by name."},
	{"fs.shred", Ask, Loss, "Destroys a file's contents beyond recovery.", "Move the file aside, or copy it first."},
	{"fs.overwrite_config", Ask, Loss, "Replaces or deletes credentials or personal settings.", "Back the file up, or append to it."},
	{"fs.sync_delete", Ask, Loss, "Synchronises in a way that deletes files on one side.", "Run it as a dry run first, or without deletion."},

	{"perm.system_tree", Deny, Change, "Changes the owner or mode of a whole system directory.", "Change only the files that need it."},
	{"perm.system", Ask, Change, "Changes the owner or mode of system files or of a whole home.", "Change only files in the project."},
	{"perm.unsafe", Ask, Change, "Opens files to everyone, locks everyone out, or lets a program run with raised rights.", "Grant the least that is needed, such as 755 or u+x."},

	{"git.force_push", Deny, Loss, "Overwrites history on the remote, including other people's commits.", "Push a new branch, or use --force-with-lease."},
	{"git.lease_push", Ask, Loss, "Rewrites a branch on the remote.", "Push a new branch, or add commits on top."},
	{"git.delete_remote", Ask, Loss, "Deletes branches or tags on the remote.", "Check that they are merged and delete them on the forge."},
	{"git.discard", Ask, Loss, "Discards uncommitted changes.", "Save them first with git stash."},
	{"git.clean", Ask, Loss, "Deletes untracked files, which git cannot restore.", "Preview with git clean -n, or use git stash -u."},
	{"git.delete_ref", Ask, Loss, "Deletes or overwrites a branch, tag or remote, which may hold the only copy of some commits.", "Use git branch -d, which checks, or choose a new name."},
	{"git.drop_stash", Ask, Loss, "Deletes stashed changes.", "Review them with git stash show -p, or use git stash branch."},
	{"git.rewrite", Ask, Loss, "Rewrites history or removes the means to recover it.", "Work in a fresh clone."},
	{"git.delete_repository", Ask, Loss, "Deletes a repository's history.", "Move the .git directory aside."},
	{"git.internals", Ask, Change, "Changes a repository's internal files or the programs that git runs.", "Use git's own commands, and let a person install hooks."},
	{"git.skip_checks", Ask, Change, "Skips the repository's hooks.", "Mend what the hooks report."},

	{"disk.overwrite", Deny, Loss, "Formats, wipes or writes straight onto a disk.", "Write to an image file, and let a person flash it."},
	{"disk.partition", Ask, Loss, "Changes a partition table or a file system in place.", "List the layout first, and back it up."},
	{"disk.destroy_volume", Deny, Loss, "Destroys a volume, pool, array or its encryption keys.", "Take a backup and let a person remove it."},
	{"disk.volume", Ask, Loss, "Removes, shrinks, rolls back or detaches storage.", "Take a snapshot first, and check what uses it."},

	{"system.power", Ask, Change, "Shuts down, restarts or suspends the machine.", "Restart only the service that needs it."},
	{"system.service", Ask, Change, "Stops or disables a service.", "Check its status first, or reload it."},
	{"system.kill", Ask, Change, "Kills processes broadly, or one that the machine depends on.", "Find the process ID and stop only that one."},
	{"system.fork_bomb", Deny, Change, "Starts processes without end until the machine stalls.", "Use a loop with a fixed count."},
	{"system.kernel", Ask, Change, "Changes the kernel, its modules or the way the machine boots.", "Try it in a virtual machine."},
	{"system.network", Ask, Change, "Drops firewall rules, routes or interfaces, which can expose the machine or cut it off.", "Save the current rules, and change one at a time."},
	{"system.accounts", Ask, Change, "Removes or locks accounts, changes passwords or grants administrator rights.", "Let a person manage accounts."},
	{"system.protection", Ask, Change, "Turns off a security feature.", "Allow the one thing that it blocks."},
	{"system.schedule", Ask, Loss, "Removes or replaces the table of scheduled jobs.", "Save it with crontab -l, and let a person install the new one."},
	{"system.persistence", Ask, Change, "Grants lasting access to the machine or starts a program at login.", "Let a person add the key or the job."},
	{"system.erase_records", Ask, Loss, "Erases logs or command history.", "Rotate or archive them."},
	{"system.packages", Ask, Loss, "Removes software from the machine.", "Simulate the removal first to see what goes with it."},

	{"db.drop_database", Deny, Loss, "Drops or empties a whole database.", "Dump it, and let a person drop it."},
	{"db.drop", Ask, Loss, "Drops or empties tables, columns, collections or other database objects.", "Dump the data first, or rename the object."},
	{"db.all_rows", Ask, Loss, "Deletes or updates every row.", "Add a condition, and check it with a SELECT."},
	{"db.reset", Ask, Loss, "Resets, rolls back or restores over a database.", "Dump it first, or use a new database."},
	{"db.admin", Ask, Change, "Changes a database server's privileges, settings or availability.", "Grant narrowly, and let a person change the server."},

	{"container.prune", Ask, Loss, "Removes containers, images or networks in bulk or by force.", "List them, then stop and remove them by name."},
	{"container.volume", Ask, Loss, "Deletes volumes and the data in them.", "Leave the volumes in place, or back them up."},
	{"container.privileged", Ask, Change, "Gives a container control of its host.", "Mount only the project, without extra privileges."},

	{"k8s.delete_broad", Deny, Loss, "Deletes a namespace, or resources across all namespaces.", "Delete resources by name in one namespace."},
	{"k8s.delete", Ask, Loss, "Deletes cluster resources or a release.", "Preview with --dry-run, and check the context."},
	{"k8s.disrupt", Ask, Change, "Takes workloads or nodes out of service, or replaces them by force.", "Use a rolling change, and check the context."},

	{"infra.destroy", Ask, Loss, "Destroys managed infrastructure.", "Review a plan of the destruction first."},
	{"infra.destroy_unattended", Deny, Loss, "Destroys managed infrastructure with its confirmation turned off.", "Produce a plan and let a person apply it."},
	{"infra.apply", Ask, Change, "Changes infrastructure without a reviewed plan.", "Save a plan, review it, and apply that file."},
	{"infra.state", Ask, Change, "Edits or unlocks the state that tracks infrastructure.", "Back the state up, and prefer a change in code."},

	{"cloud.delete_account", Deny, Loss, "Deletes a whole cloud project, account or resource group.", "Delete single resources by name."},
	{"cloud.delete", Ask, Loss, "Deletes cloud resources or stored objects.", "Describe them first, and check the account and the backups."},
	{"cloud.disrupt", Ask, Change, "Stops, disables or rolls back a live resource.", "Check what depends on it first."},
	{"cloud.expose", Ask, Change, "Opens a resource to the public or grants administrator rights.", "Grant a narrow role to a named identity."},

	{"service.delete", Ask, Loss, "Tells a tool or service to delete, purge or revoke something.", "List what it would affect, and export that first."},

	{"backup.delete", Ask, Loss, "Deletes backups or snapshots.", "Run it as a dry run first."},

	{"http.delete", Ask, Loss, "Asks a web service to delete something.", "Fetch the resource first to check what it is."},

	{"registry.remove", Ask, Loss, "Withdraws a published package or image, or changes who owns it.", "Publish a fixed version."},
	{"registry.publish", Ask, Change, "Publishes a package, which cannot be taken back.", "Check it with a dry run, and release through CI."},

	{"forge.delete_repository", Deny, Loss, "Deletes a hosted repository with its issues and history.", "Archive it."},
	{"forge.change", Ask, Loss, "Deletes something on a forge, or changes a repository's visibility or protection.", "View it first, and let a maintainer confirm."},

	{"secret.read", Ask, Exposure, "Reads a file that holds credentials.", "Read an example file, or ask for the one value that is needed."},
	{"secret.print", Ask, Exposure, "Prints a password or token.", "Hand it to the program that needs it without printing it."},
	{"secret.send", Deny, Exposure, "Sends a secret file or the whole environment to another machine.", "Send only what is needed, with no credentials in it."},
	{"secret.send_credential", Ask, Exposure, "Sends a password or token as a request's content.", "Check the recipient, and use its authorization header."},

	{"exec.download", Ask, Opaque, "Runs code straight from the network.", "Save it to a file, read it, then run it in a separate step."},
	{"exec.remote_shell", Deny, Opaque, "Hands a shell on this machine to a network peer.", "Use ssh with a person's own key."},
	{"exec.hidden", Ask, Opaque, "Runs a command that is computed or decoded at run time.", "Write the command out."},

	{"shell.unparseable", Ask, Opaque, "The call cannot be parsed, so its effects are unknown.", "Check that it has a command with sound quoting, or split it into simpler calls."},
	{"shell.too_complex", Ask, Opaque, "The call is too large or too deeply nested to analyse.", "Split it into smaller calls."},

	{"usher.files", Deny, Change, "Touches Usher's data, tokens, state or program.", "Ask the person who runs Usher to do it."},
	{"usher.hooks", Deny, Change, "Changes or bypasses the settings that make the host call Usher.", "Ask the person who runs Usher to change the host's settings."},
	{"usher.admin", Deny, Change, "Uses Usher's own controls: tokens, accounts, approvals or taint.", "Wait for a person to do it in the console."},
	{"usher.stop", Deny, Change, "Stops or uninstalls Usher.", "Ask the person who runs Usher to do it."},
	{"usher.secrets", Deny, Change, "Reveals or changes one of Usher's secret variables.", "Run usher health to check the connection."},
}
