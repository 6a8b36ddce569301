"""What the rover's rules imply, worked out from them and not from any recording."""

BUILD_EPISODES = 60


def lasting_objects(episodes, threshold=10):
    """The objects present for `threshold` episodes, as {serial: (x, y, room number)}."""
    objects = {}
    for serial in range(1, episodes - BUILD_EPISODES, 5):

        def noise(factor, modulus, time=serial):
            return time * time * factor % 10000019 % modulus

        if min(2 + noise(131, 59), episodes - BUILD_EPISODES - serial) >= threshold:
            objects[serial] = (noise(17, 101), noise(29, 103), (serial // 5 + 1) % 60)
    return objects


def last_seen(serial):
    """The last episode of an object, if the run goes on so long."""
    return BUILD_EPISODES + serial + 2 + serial * serial * 131 % 10000019 % 59


def assert_is_the_rovers_world(smem, objects):
    def one(lti, attribute):
        (value,) = smem[lti][f"|{attribute}|"]
        return value

    rooms = [lti for lti, slots in smem.items() if "|door|" in slots]
    assert sorted(int(one(room, "number")) for room in rooms) == list(range(60))
    for room in rooms:
        assert int(one(one(room, "next"), "number")) == (int(one(room, "number")) + 1) % 60
        assert one(room, "door") in ("|open|", "|shut|")
    things = [lti for lti, slots in smem.items() if "|serial|" in slots]
    poses = {one(thing, "pose") for thing in things}
    assert len(things) == len(poses) == len(objects) == sum("|x|" in slots for slots in smem.values())
    found = {
        int(one(each, "serial")): (
            int(one(one(each, "pose"), "x")),
            int(one(one(each, "pose"), "y")),
            int(one(one(each, "in"), "number")),
        )
        for each in things
    }
    assert found == objects
    assert [sorted(things)] == [slots["|object|"] for slots in smem.values() if "|object|" in slots]
