throw new Error("this board is broken");
