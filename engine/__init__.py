"""The rules. Nothing here touches a clock, a file or the network: time is an argument."""
