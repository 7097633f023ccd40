package org.ibtwin.twin.verbs;

/**
 * A multicast group, as the subnet administrator has described it to a member.
 *
 * @param gid as the member named it
 */
public record MulticastGroup(String gid, int lid, int qkey, int serviceLevel) {}
